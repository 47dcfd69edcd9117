package genenetval;

import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import javax.swing.JMenuItem;
import javax.swing.SwingUtilities;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/** Adds the menu item and the command `genenetval show`. Nothing else runs until one is used. */
public final class Activator implements BundleActivator {
    private JMenuItem item;
    private Tab tab;

    @Override
    public void start(BundleContext context) {
        var cytoscape = new Cytoscape(context);
        var folder = Path.of(System.getProperty("user.home"), "CytoscapeConfiguration", "genenetval");
        var jar = new File(URI.create(context.getBundle().getLocation()));
        long loaded = jar.lastModified();
        SwingUtilities.invokeLater(() -> {
            tab = new Tab(cytoscape, folder);
            item = new JMenuItem(Tab.TITLE, new Logo());
            item.addActionListener(event -> tab.open());
            cytoscape.appsMenu().add(item);
        });
        cytoscape.addCommand("genenetval", "show", "Show the GeneNetVal panel", () -> {
            // Cytoscape takes a moment to notice a new jar. app/showing.py asks again, unless given a reason in brackets.
            if (jar.lastModified() != loaded) throw new IllegalStateException("The app is being updated");
            CompletableFuture.supplyAsync(() -> tab.open(), SwingUtilities::invokeLater).join().join()
                .ifPresent(problem -> { throw new IllegalStateException("GeneNetVal [" + problem + "]"); });
        });
    }

    @Override
    public void stop(BundleContext context) {
        // The framework withdraws the tab, the command and the listener, which are services.
        SwingUtilities.invokeLater(() -> {
            item.getParent().remove(item);
            tab.close();
        });
    }
}
