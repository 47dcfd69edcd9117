package genenetval;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.Test;
import org.osgi.framework.BundleActivator;

public class BundleTest {
    private static final String JAR = "genenetval_cy/app/genenetval.jar";

    /** A package that is used but not imported compiles, and then fails in Cytoscape. */
    @Test
    public void importsEveryPackageThatItUses() throws IOException {
        var listing = new StringWriter();
        ToolProvider.findFirst("jdeps").orElseThrow().run(new PrintWriter(listing), new PrintWriter(listing), JAR);
        var used = packages("->\\s+((?:javax|javafx|org|com|sun|netscape)\\.\\S+)", listing.toString());
        assertTrue(used.contains("javafx.scene.web"));
        assertEquals(used, packages("(?:^|,)((?!org\\.cytoscape)[a-z][\\w.]+)", header("Import-Package")));
    }

    @Test
    public void hasWhatTheAppManagerAsksFor() throws Exception {
        assertEquals("genenetval", header("Bundle-SymbolicName"));
        assertTrue(header("Bundle-Version").matches("\\d+\\.\\d+\\.\\d+"));
        assertTrue(header("Import-Package").contains("org.cytoscape.application;version=\"[3.10,4)\""));
        assertTrue(BundleActivator.class.isAssignableFrom(Class.forName(header("Bundle-Activator"))));
    }

    private static String header(String name) throws IOException {
        try (var jar = new JarFile(JAR)) {
            return jar.getManifest().getMainAttributes().getValue(name);
        }
    }

    private static Set<String> packages(String pattern, String text) {
        return new TreeSet<>(Pattern.compile(pattern).matcher(text).results().map(found -> found.group(1)).toList());
    }
}
