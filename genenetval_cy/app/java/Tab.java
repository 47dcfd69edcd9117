package genenetval;

import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Font;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javax.swing.BorderFactory;
import javax.swing.Box;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JOptionPane;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JSplitPane;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;

/** The tab in the Control Panel: the page while Python runs, and otherwise why it does not. Use it on Swing's thread. */
final class Tab {
    static final String TITLE = "GeneNetVal";
    /** Enough for the table of edges, unless that is over `MOST_OF_WINDOW`. */
    private static final int WIDTH = 520;
    private static final double MOST_OF_WINDOW = 0.42;

    private final Cytoscape cytoscape;
    private final Path folder;
    private final JPanel panel = new JPanel(new BorderLayout());
    private volatile Page page;
    private Python python;
    private CompletableFuture<Optional<String>> outcome;

    Tab(Cytoscape cytoscape, Path folder) {
        this.cytoscape = cytoscape;
        this.folder = folder;
    }

    /** Bring the tab forward, starting Python if need be. Completes when the page shows, or with why it cannot. */
    CompletableFuture<Optional<String>> open() {
        if (outcome == null) {
            cytoscape.addTab(panel, TITLE, new Logo());
            cytoscape.beforeSaving(this::storeTyping);
        }
        cytoscape.bringForward(panel);
        SwingUtilities.invokeLater(this::widen);
        if (python == null || python.isOutdated()) start();
        return outcome;
    }

    void close() {
        if (python != null) python.stop();
        if (page != null) page.clear();
        if (outcome != null) outcome.complete(Optional.of("The panel was closed."));
        python = null;
    }

    /** Runs on the thread that saves the session. */
    private void storeTyping() {
        if (page == null || page.storeTyping()) return;
        var warning = "The panel was busy, so your latest note or decision may be missing from the saved session.\n"
            + "Save again when the panel has finished.";
        SwingUtilities.invokeLater(() -> JOptionPane.showMessageDialog(cytoscape.window(), warning, TITLE, JOptionPane.WARNING_MESSAGE));
    }

    private void start() {
        close();
        var run = python = new Python(folder);
        outcome = new CompletableFuture<>();
        say("Starting GeneNetVal… The first start can take a minute.", "");
        var thread = new Thread(() -> serve(run), TITLE);
        thread.setDaemon(true);
        thread.start();
    }

    /** The life of one Python. All the waiting is here, on a thread of its own. */
    private void serve(Python run) {
        String problem;
        try {
            var address = run.start(cytoscape.restAddress());
            buildPage();
            ifCurrent(run, () -> page.load(address).whenComplete((nothing, error) -> ifCurrent(run, () -> {
                if (error == null) showPage();
                else fail("The panel's page did not load: " + error.getMessage(), run.endOfLog());
            })));
            problem = "Python has stopped (exit code " + run.waitFor() + "). Your results and decisions are still in Cytoscape.";
        } catch (IOException error) {
            problem = error.getMessage();
        } catch (InterruptedException | RuntimeException | LinkageError error) {
            problem = "This Cytoscape cannot show the panel (" + error + "). Type \"genenetval\" in a terminal to use your web browser.";
        }
        var reason = problem;
        var log = run.endOfLog();
        ifCurrent(run, () -> fail(reason, log));
    }

    private synchronized void buildPage() {
        if (page == null) page = new Page(new Dialogs(cytoscape));
    }

    private void ifCurrent(Python run, Runnable action) {
        SwingUtilities.invokeLater(() -> {
            if (python == run) action.run();
        });
    }

    private void showPage() {
        display(page.component());
        outcome.complete(Optional.empty());
    }

    private void fail(String problem, String log) {
        outcome.complete(Optional.of(problem));
        close();
        say(problem, log);
    }

    private void say(String message, String log) {
        var again = new JButton("Start again");
        again.addActionListener(event -> start());
        var top = new JPanel(new BorderLayout(0, 12));
        var headline = text(message, again.getFont().deriveFont(13f));
        top.add(headline, BorderLayout.NORTH);
        top.add(again, BorderLayout.WEST);
        var notice = new JPanel(new BorderLayout(0, 12));
        notice.setBorder(BorderFactory.createEmptyBorder(16, 16, 16, 16));
        notice.add(top, BorderLayout.NORTH);
        notice.add(log.isEmpty() ? Box.createGlue() : new JScrollPane(text(log, new Font(Font.MONOSPACED, Font.PLAIN, 11))));
        boolean wasTyping = page != null && page.component().isFocusOwner();
        display(notice);
        if (wasTyping) headline.requestFocusInWindow(); // Or the next keys would go to Cytoscape.
    }

    private static JTextArea text(String content, Font font) {
        var area = new JTextArea(content);
        area.setFont(font);
        area.setEditable(false);
        area.setLineWrap(true);
        area.setWrapStyleWord(true);
        SwingUtilities.invokeLater(() -> area.setCaretPosition(content.length())); // Scrolls to the end.
        area.setBorder(BorderFactory.createEmptyBorder(8, 8, 8, 8));
        return area;
    }

    private void display(JComponent content) {
        panel.removeAll();
        panel.add(content);
        panel.revalidate();
        panel.repaint();
    }

    private void widen() {
        for (Component part = panel; part != null; part = part.getParent()) {
            if (part instanceof JSplitPane split && split.getOrientation() == JSplitPane.HORIZONTAL_SPLIT) {
                int wanted = (int) Math.min(WIDTH, MOST_OF_WINDOW * split.getWidth());
                if (split.getDividerLocation() < wanted) split.setDividerLocation(wanted);
                return;
            }
        }
    }
}
