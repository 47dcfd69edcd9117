package genenetval;

import java.awt.Desktop;
import java.awt.FileDialog;
import java.io.File;
import java.io.IOException;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import javax.swing.JFileChooser;
import javax.swing.JOptionPane;
import javax.swing.SwingUtilities;

/** What the page asks of the desktop: file dialogs, and the user's web browser. */
final class Dialogs implements Page.Host {
    private static final boolean IS_MAC = System.getProperty("os.name").startsWith("Mac");

    private final Cytoscape cytoscape;

    Dialogs(Cytoscape cytoscape) {
        this.cytoscape = cytoscape;
    }

    @Override
    public CompletableFuture<String> choose(String mode, String title, String name) {
        return CompletableFuture.supplyAsync(() -> {
            var file = switch (mode) {
                case "save" -> fileToSave(title, name);
                case "folder" -> cytoscape.folderDialog(title);
                default -> cytoscape.fileDialog(title, FileDialog.LOAD, null);
            };
            if (file == null) return "";
            cytoscape.setLastFolder(file.isDirectory() ? file : file.getAbsoluteFile().getParentFile());
            return file.getAbsolutePath();
        }, SwingUtilities::invokeLater);
    }

    @Override
    public void openLink(String address) {
        CompletableFuture.supplyAsync(() -> browse(address)).exceptionally(error -> false)
            .thenAcceptAsync(opened -> {
                var text = "No web browser could be opened. Copy this address into yours:";
                if (!opened) JOptionPane.showInputDialog(cytoscape.window(), text, address);
            }, SwingUtilities::invokeLater);
    }

    /** Cytoscape throws on a Linux desktop where Java itself cannot browse, instead of asking the desktop. */
    private boolean browse(String address) {
        if (!Desktop.isDesktopSupported() || Desktop.getDesktop().isSupported(Desktop.Action.BROWSE)) {
            return cytoscape.openInWebBrowser(address);
        }
        try {
            new ProcessBuilder("xdg-open", address).inheritIO().start();
            return true;
        } catch (IOException error) {
            return false;
        }
    }

    /** Cytoscape's own question takes Escape for "replace the file", so it is asked here. */
    private File fileToSave(String title, String name) {
        var chooser = IS_MAC ? null : new JFileChooser(cytoscape.lastFolder());
        while (true) {
            var chosen = IS_MAC ? cytoscape.fileDialog(title, FileDialog.SAVE, name) : show(chooser, title, name);
            if (chosen == null) return null;
            var file = withExtensionOf(name, chosen);
            boolean wasAsked = IS_MAC && file.equals(chosen);
            if (!file.exists() || wasAsked || mayReplace(file)) return file;
        }
    }

    private File show(JFileChooser chooser, String title, String name) {
        chooser.setDialogTitle(title);
        chooser.setSelectedFile(new File(chooser.getCurrentDirectory(), name));
        return chooser.showSaveDialog(cytoscape.window()) == JFileChooser.APPROVE_OPTION ? chooser.getSelectedFile() : null;
    }

    private boolean mayReplace(File file) {
        var question = "The file " + file.getName() + " already exists. Replace it?";
        return JOptionPane.showConfirmDialog(cytoscape.window(), question, Tab.TITLE, JOptionPane.YES_NO_OPTION,
            JOptionPane.WARNING_MESSAGE) == JOptionPane.YES_OPTION;
    }

    static File withExtensionOf(String suggested, File chosen) {
        var extension = suggested.replaceFirst("(?s)^.*?(\\.\\w+)?\\z", "$1").toLowerCase(Locale.ROOT);
        return chosen.getName().toLowerCase(Locale.ROOT).endsWith(extension) ? chosen : new File(chosen + extension);
    }
}
