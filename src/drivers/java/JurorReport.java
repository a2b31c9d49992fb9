package juror;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;

/**
 * Tells juror how one test ended. The first report counts. It ends a JVM that was started for this test, so that no
 * thread or hook outlives the report; a server's JVM has none of those.
 */
final class JurorReport {
    private static final int MOST_FRAMES = 8;
    private static final String LIBRARY_CLASS = "(java|jdk|sun|junit|org\\.(junit|assertj|hamcrest))\\..*";

    private final PrintStream out = System.out;
    private final PrintStream err = System.err;
    private final List<String> studentFiles;
    private final Path path;
    private boolean isFinished;

    /** The report's name is new for each run, and is gone from standard input before any student's code starts. */
    JurorReport(String studentFiles) throws IOException {
        this.studentFiles = Arrays.asList(studentFiles.split("/"));
        byte[] name = new byte[256];
        try (InputStream in = System.in) {
            path = Paths.get(new String(name, 0, in.read(name), StandardCharsets.UTF_8)).toAbsolutePath();
        }
        System.setIn(new java.io.ByteArrayInputStream(new byte[0]));
    }

    /** The kind is one of the words that juror's reader of this report knows. */
    void finish(String kind, String message) throws IOException {
        if (isFinished) {
            return;
        }
        isFinished = true;
        out.flush();
        err.flush();
        Files.write(path, (kind + "\n\n" + message).getBytes(StandardCharsets.UTF_8));
        if (JurorReport.class.getClassLoader() == ClassLoader.getSystemClassLoader()) {
            Runtime.getRuntime().halt(0);
        }
    }

    /** Also prints the student's part of the trace. The prefix names the parameters of the test, if it has any. */
    void fail(String prefix, Throwable thrown) throws IOException {
        Throwable error = thrown instanceof ExceptionInInitializerError ? thrown.getCause() : thrown;
        boolean isOwn = printOwnFrames(error);
        if (error instanceof OutOfMemoryError) {
            finish("memory", "");
        } else if (error instanceof AssertionError) {
            finish("failed", prefix + (error.getMessage() == null ? "an assertion failed" : error.getMessage().trim()));
        } else if (!isOwn && isOfSetUp(error)) {
            finish("broken", error.toString());
        } else {
            finish("error", prefix + error);
        }
    }

    /** Whether the jars do not fit together, or the framework cannot run the test as it is written. */
    private static boolean isOfSetUp(Throwable error) {
        String name = error.getClass().getName();
        boolean isOfJars = error instanceof NoClassDefFoundError || error instanceof IncompatibleClassChangeError;
        return isOfJars || name.startsWith("org.junit.platform.") || name.startsWith("org.junit.jupiter.api.extension.")
                || name.equals("org.junit.runners.model.InvalidTestClassError");
    }

    private boolean printOwnFrames(Throwable error) {
        int shown = 0;
        for (StackTraceElement frame : error.getStackTrace()) {
            boolean isLibrary = frame.getClassName().matches(LIBRARY_CLASS);
            if (!isLibrary && studentFiles.contains(frame.getFileName()) && shown < MOST_FRAMES) {
                if (shown++ == 0) {
                    err.println(error);
                }
                err.println("    at " + frame);
            }
        }
        return shown > 0;
    }
}
