package genenetval;

import static org.junit.Assert.assertEquals;

import java.io.File;
import org.junit.Test;

public class DialogsTest {
    @Test
    public void addsTheSuggestedExtensionOnlyWhereItIsMissing() {
        assertEquals("mine.png", saved("net v1.2 figure.png", "mine"));
        assertEquals("p 0.05.png", saved("figure.png", "p 0.05"));
        assertEquals("mine.PNG", saved("figure.png", "mine.PNG"));
        assertEquals("mine", saved("net v1.2 results", "mine"));
        assertEquals("mine", saved("", "mine"));
    }

    private static String saved(String suggested, String typed) {
        return Dialogs.withExtensionOf(suggested, new File(typed)).getPath();
    }
}
