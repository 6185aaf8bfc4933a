package dev.camelia.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;

/** Splits UTF-8 into lines without decoding it. LF, CRLF and CR each end a line. */
final class ByteLines {
    /**
     * @param bytes without the line's end; only the start of a line that is too long
     * @param ended whether a line break follows, which a file that is cut short lacks
     */
    record Line(int number, byte[] bytes, boolean ascii, boolean ended, boolean tooLong) {
        /** With {@link RowFile#UNDECODABLE} for bytes that are not UTF-8. */
        String text() throws IOException {
            return ascii
                    ? new String(bytes, UTF_8)
                    : RowFile.decoder(UTF_8).decode(ByteBuffer.wrap(bytes)).toString();
        }
    }

    private static final int KEPT_OF_LONG_LINE = 4096;

    private final InputStream in;
    private byte[] buffer = new byte[1 << 16];
    private int start;
    private int end;
    private int number;
    private boolean afterReturn;

    ByteLines(InputStream in) {
        this.in = in;
    }

    Optional<Line> next() throws IOException {
        if (afterReturn && (start < end || fill()) && buffer[start] == '\n') {
            start++;
        }
        afterReturn = false;
        boolean ascii = true;
        boolean tooLong = false;
        int length = 0;
        do {
            for (int at = special(start + length); at < end; at = special(at + 1)) {
                if (buffer[at] == '\n' || buffer[at] == '\r') {
                    afterReturn = buffer[at] == '\r';
                    return Optional.of(take(at, ascii, true, tooLong));
                }
                ascii &= buffer[at] >= 0;
            }
            if (end - start > Row.MAX_BYTES) {
                tooLong = true;
                end = start + KEPT_OF_LONG_LINE;
            }
            length = end - start;
        } while (fill());
        return length == 0 ? Optional.empty() : Optional.of(take(end, ascii, false, tooLong));
    }

    /** The next byte that is a line break, a lower control character or not ASCII: one comparison finds all. */
    private int special(int from) {
        byte[] bytes = buffer;
        int limit = end;
        for (int at = from; at < limit; at++) {
            if (bytes[at] <= '\r') {
                return at;
            }
        }
        return limit;
    }

    private Line take(int until, boolean ascii, boolean ended, boolean cut) {
        boolean tooLong = cut || until - start > Row.MAX_BYTES;
        byte[] bytes = Arrays.copyOfRange(buffer, start, tooLong ? start + KEPT_OF_LONG_LINE : until);
        start = ended ? until + 1 : until;
        return new Line(++number, bytes, ascii, ended, tooLong);
    }

    private boolean fill() throws IOException {
        if (start > 0) {
            System.arraycopy(buffer, start, buffer, 0, end - start);
            end -= start;
            start = 0;
        }
        if (end == buffer.length) {
            buffer = Arrays.copyOf(buffer, 2 * buffer.length);
        }
        int read = in.read(buffer, end, buffer.length - end);
        end += Math.max(read, 0);
        return read >= 0;
    }
}
