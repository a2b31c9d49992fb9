package juror;

import java.io.IOException;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs one test method with JUnit 5, for all its parameters: STUDENT_FILES CLASS METHOD. */
public final class JurorJUnit5 implements TestExecutionListener {
    private int passed;
    private String skipReason;
    private String disablingReason;
    private Throwable failure;
    private String failedParameters = "";

    public static void main(String[] arguments) throws IOException {
        JurorReport report = new JurorReport(arguments[0]);
        JurorJUnit5 listener = new JurorJUnit5();
        try {
            PostDiscoveryFilter filter = test -> FilterResult.includedIf(isMeant(test, arguments[1], arguments[2]));
            LauncherDiscoveryRequest request = LauncherDiscoveryRequestBuilder.request()
                    .selectors(DiscoverySelectors.selectClass(arguments[1]))
                    .filters(filter, EngineFilter.includeEngines("junit-jupiter"))
                    .build();
            LauncherFactory.create().execute(request, listener);
        } catch (OutOfMemoryError | StackOverflowError error) {
            report.fail("", error);
        } catch (RuntimeException | LinkageError error) {
            report.finish("broken", error + (error.getCause() == null ? "" : ": " + error.getCause()));
        }
        if (listener.failure != null) {
            report.fail(listener.failedParameters, listener.failure);
        } else if (listener.disablingReason != null) {
            report.finish("broken", "a condition disables it (" + listener.disablingReason
                    + "); remove the condition, or mark the test @Disabled to leave it out");
        } else if (listener.skipReason != null) {
            report.finish("skipped", listener.skipReason);
        } else if (listener.passed > 0) {
            report.finish("passed", "");
        } else {
            report.finish("broken", "JUnit does not run this method; it may be private or static, or return a value");
        }
    }

    private static boolean isMeant(TestDescriptor test, String className, String methodName) {
        TestSource source = test.getSource().orElse(null);
        if (!(source instanceof MethodSource)) {
            return false;
        }
        MethodSource method = (MethodSource) source;
        return method.getClassName().equals(className) && method.getMethodName().equals(methodName);
    }

    /** Only the teacher's annotations cause this. A failed assumption, which a program can cause, aborts a test. */
    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        disablingReason = reason;
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        Throwable thrown = result.getThrowable().orElse(null);
        if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            skipReason = thrown == null ? "" : String.valueOf(thrown.getMessage());
        } else if (result.getStatus() == TestExecutionResult.Status.SUCCESSFUL) {
            passed += test.isTest() ? 1 : 0;
        } else if (failure == null) {
            failure = thrown == null ? new AssertionError() : thrown;
            failedParameters = test.getUniqueId().contains(":#") ? test.getDisplayName() + ": " : "";
        }
    }
}
