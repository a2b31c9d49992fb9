package juror;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A server's talk with the sandbox. It goes over standard input, since Java can name no further descriptor. */
final class JurorRequests {
    private static final int LONGEST_REQUEST = 1 << 18;

    private JurorRequests() {
    }

    /** Serves one request. Whatever it throws ends the server. */
    interface Handler {
        int exitCodeOf(String[] arguments) throws Exception;
    }

    static void serve(Handler handler) {
        byte[] packet = new byte[LONGEST_REQUEST];
        try (FileInputStream in = new FileInputStream(FileDescriptor.in);
                FileOutputStream out = new FileOutputStream(FileDescriptor.in)) {
            answer(out, 0);
            for (int length = in.read(packet); length > 0; length = in.read(packet)) {
                String[] words = new String(packet, 0, length, StandardCharsets.UTF_8).split("\0", -1);
                answer(out, handler.exitCodeOf(Arrays.copyOfRange(words, 1, words.length)));
            }
        } catch (Throwable error) {
            error.printStackTrace();
        }
        Runtime.getRuntime().halt(1);
    }

    private static void answer(FileOutputStream out, int exitCode) throws IOException {
        out.write(String.valueOf(exitCode << 8).concat(" 0 0").getBytes(StandardCharsets.US_ASCII));
    }
}
