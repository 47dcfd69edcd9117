package genenetval;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One run of the program that `genenetval install` recorded; app/installer.py has the record's format.
 * The program prints the panel's address, and ends by itself once nobody reads its output.
 */
final class Python {
    private static final Pattern ADDRESS = Pattern.compile("http://127\\.0\\.0\\.1:\\d{1,5}/[\\w-]+/");
    private static final int LOG_END_BYTES = 3000;

    private final Path record;
    private final Path log;
    private String startedFrom;
    private Process process;
    private BufferedReader output;
    private boolean stopped;

    Python(Path folder) {
        record = folder.resolve("program.txt");
        log = folder.resolve("genenetval.log");
    }

    /** Start the program, and wait for the panel's address. */
    String start(String restAddress) throws IOException, InterruptedException {
        launch(restAddress);
        for (String line; (line = output.readLine()) != null;) {
            if (ADDRESS.matcher(line).matches()) return line;
        }
        throw new IOException("Python could not start the panel (exit code " + process.waitFor() + ").");
    }

    private void launch(String restAddress) throws IOException {
        if (!Files.isRegularFile(record)) {
            throw new IOException("The app does not know where Python is. Run \"genenetval install\" in a terminal.");
        }
        var text = Files.readString(record);
        var builder = new ProcessBuilder(new ArrayList<>());
        for (var line : text.lines().toList()) {
            var words = line.split(" ", 3);
            if (words[0].equals("run")) builder.command().add(line.substring("run ".length()));
            if (words[0].equals("set") && words.length == 3) builder.environment().put(words[1], words[2]);
        }
        var program = Path.of(builder.command().stream().findFirst().orElse(""));
        if (!program.isAbsolute() || !Files.isRegularFile(program)) {
            throw new IOException("Python is no longer at " + program + ". Run \"genenetval install\" in a terminal.");
        }
        builder.command().addAll(List.of("--cytoscape", restAddress));
        // Not the app's folder, which Windows could then not delete.
        builder.directory(Path.of(System.getProperty("user.home")).toFile()).redirectError(log.toFile());
        var started = builder.start();
        synchronized (this) {
            startedFrom = text;
            process = started;
            output = started.inputReader(UTF_8);
            if (stopped) stop();
        }
    }

    /** Wait for the program to end, and give its exit code. */
    int waitFor() throws IOException, InterruptedException {
        output.transferTo(Writer.nullWriter());
        return process.waitFor();
    }

    synchronized void stop() {
        stopped = true;
        if (process != null) process.toHandle().destroy();
    }

    /** Whether `genenetval install` has recorded another program, or another version, since the start. */
    synchronized boolean isOutdated() {
        try {
            return startedFrom != null && !startedFrom.equals(Files.readString(record));
        } catch (IOException error) {
            return true;
        }
    }

    /** The last lines that this run logged, under the log's path, or nothing. */
    synchronized String endOfLog() {
        if (process == null) return "";
        try (var file = new RandomAccessFile(log.toFile(), "r")) {
            var bytes = new byte[(int) Math.min(file.length(), LOG_END_BYTES)];
            file.seek(file.length() - bytes.length);
            file.readFully(bytes);
            return bytes.length == 0 ? "" : "The end of " + log + ":\n\n" + new String(bytes, UTF_8).strip();
        } catch (IOException error) {
            return "";
        }
    }
}
