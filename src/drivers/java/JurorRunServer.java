package juror;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;

/**
 * Runs one program once for each request, with its classes loaded anew: CLASS_FOLDER MAIN_CLASS ARGUMENTS.
 *
 * <p>It does not undo what a program does to the JVM itself. A program that names a way to do that runs cold.
 */
public final class JurorRunServer implements JurorRequests.Handler {
    /** Each run opens these anew, so that it may close them. */
    private static final String INPUT = "/proc/self/fd/3";
    private static final String OUTPUT = "/proc/self/fd/1";
    private static final String ERRORS = "/proc/self/fd/2";

    public static void main(String[] arguments) {
        JurorRequests.serve(new JurorRunServer());
    }

    @Override
    public int exitCodeOf(String[] request) throws IOException, InterruptedException {
        try (ProgramLoader loader = new ProgramLoader(request[0]);
                InputStream in = new BufferedInputStream(new FileInputStream(INPUT));
                Output out = new Output(OUTPUT);
                Output err = new Output(ERRORS)) {
            System.setIn(in);
            System.setOut(new PrintStream(out, true, System.getProperty("stdout.encoding", "UTF-8")));
            System.setErr(new PrintStream(err, true, System.getProperty("stderr.encoding", "UTF-8")));
            MainThread main = new MainThread(loader, request[1], Arrays.copyOfRange(request, 2, request.length));
            main.start();
            main.join();
            if (Thread.activeCount() > 1 || out.hasUnwrittenBytes() || err.hasUnwrittenBytes()) {
                throw new IllegalStateException("only a JVM of its own shows how this run ends");
            }
            return main.exitCode;
        }
    }

    private static final class MainThread extends Thread {
        private final String className;
        private final String[] arguments;
        private int exitCode = 1;

        MainThread(ClassLoader loader, String className, String[] arguments) {
            super("main");
            setContextClassLoader(loader);
            this.className = className;
            this.arguments = arguments;
        }

        @Override
        public void run() {
            try {
                Method main = Class.forName(className, true, getContextClassLoader()).getMethod("main", String[].class);
                main.setAccessible(true);
                main.invoke(null, (Object) arguments);
                exitCode = 0;
            } catch (InvocationTargetException error) {
                getUncaughtExceptionHandler().uncaughtException(this, error.getCause());
            } catch (ReflectiveOperationException error) {
                throw new IllegalStateException(error);
            }
        }
    }

    /** Prefers the program's classes to those of the jars, as the class path of a cold run does. */
    private static final class ProgramLoader extends URLClassLoader {
        private final String folder;

        ProgramLoader(String folder) throws IOException {
            super(new URL[] {new File(folder).toURI().toURL()});
            this.folder = folder;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!new File(folder, name.replace('.', '/').concat(".class")).isFile()) {
                return super.loadClass(name, resolve);
            }
            synchronized (getClassLoadingLock(name)) {
                Class<?> loaded = findLoadedClass(name);
                return loaded == null ? findClass(name) : loaded;
            }
        }
    }

    private static final class Output extends BufferedOutputStream {
        Output(String path) throws IOException {
            super(new FileOutputStream(path, true));
        }

        /** A JVM does not flush at its end. */
        boolean hasUnwrittenBytes() {
            return count > 0;
        }
    }
}
