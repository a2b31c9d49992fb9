package juror;

import java.io.IOException;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.Result;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs one test method with JUnit 4, for all its parameters: STUDENT_FILES CLASS METHOD. */
public final class JurorJUnit4 extends RunListener {
    private String skipReason;

    public static void main(String[] arguments) throws IOException {
        JurorReport report = new JurorReport(arguments[0]);
        JurorJUnit4 listener = new JurorJUnit4();
        Result result;
        try {
            Class<?> testClass = Class.forName(arguments[1], false, JurorJUnit4.class.getClassLoader());
            JUnitCore core = new JUnitCore();
            core.addListener(listener);
            result = core.run(Request.aClass(testClass).filterWith(new MethodFilter(arguments[2])));
        } catch (ClassNotFoundException | LinkageError error) {
            report.finish("broken", error.toString());
            return;
        }
        if (!result.wasSuccessful()) {
            Failure failure = result.getFailures().get(0);
            String method = String.valueOf(failure.getDescription().getMethodName());
            String parameters = method.contains("[") ? method.substring(method.indexOf('[')) + " " : "";
            report.fail(parameters, failure.getException());
        } else if (listener.skipReason != null) {
            report.finish("skipped", listener.skipReason);
        } else {
            report.finish(result.getRunCount() > 0 ? "passed" : "unreported", "");
        }
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        skipReason = String.valueOf(failure.getMessage());
    }

    private static final class MethodFilter extends Filter {
        private final String method;

        MethodFilter(String method) {
            this.method = method;
        }

        @Override
        public boolean shouldRun(Description description) {
            String name = description.getMethodName();
            if (description.isTest() && name != null) {
                // A class that JUnit cannot run has one test of this name, which says why.
                return name.equals(method) || name.startsWith(method + "[") || name.equals("initializationError");
            }
            return description.getChildren().stream().anyMatch(this::shouldRun);
        }

        @Override
        public String describe() {
            return method;
        }
    }
}
