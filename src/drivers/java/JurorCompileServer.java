package juror;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/** Does for each request what `javac` does with those arguments. */
public final class JurorCompileServer implements JurorRequests.Handler {
    /** A fraction of javac's own, so that no source which nests too deeply for that gets through here. */
    private static final long STACK_BYTES = 256 << 10;

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();

    public static void main(String[] arguments) {
        JurorRequests.serve(new JurorCompileServer());
    }

    @Override
    public int exitCodeOf(String[] arguments) throws InterruptedException, ExecutionException {
        for (int at = 1; at < arguments.length; at++) {
            if (arguments[at - 1].equals("-cp")) {
                arguments[at] = withJars(arguments[at]);
            }
        }
        FutureTask<Integer> task = new FutureTask<>(() -> compiler.run(null, null, null, arguments));
        new Thread(null, task, "main", STACK_BYTES).start();
        return task.get();
    }

    /** Expands the wildcards of a class path, which is the launcher's work and not the compiler's. */
    private static String withJars(String classPath) {
        List<String> entries = new ArrayList<>();
        for (String entry : classPath.split(":")) {
            File[] jars = null;
            if (entry.endsWith("/*")) {
                jars = new File(entry).getParentFile().listFiles((folder, name) -> name.endsWith(".jar"));
            }
            if (jars == null || jars.length == 0) {
                entries.add(entry);
                continue;
            }
            for (File jar : jars) {
                entries.add(jar.getPath());
            }
        }
        return String.join(":", entries);
    }
}
