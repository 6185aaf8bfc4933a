package dev.camelia.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** One JSON object a line. A line's bytes become the row as they are. */
final class NdjsonRows {
    private final RowFile file;

    NdjsonRows(RowFile file) {
        this.file = file;
    }

    void read() throws IOException {
        file.sink.openEnded();
        try (InputStream in = file.utf8()) {
            ByteLines lines = new ByteLines(in);
            for (Optional<ByteLines.Line> line = lines.next(); line.isPresent(); line = lines.next()) {
                read(line.get());
            }
        }
    }

    private static boolean hasMark(byte[] line) {
        return line.length >= 3 && line[0] == (byte) 0xEF && line[1] == (byte) 0xBB && line[2] == (byte) 0xBF;
    }

    private void read(ByteLines.Line line) throws IOException {
        byte[] json = line.bytes();
        boolean undecodable = false;
        if (!line.ascii() || json.length == 0 || json[0] != '{') {
            // Files that were joined have a byte order mark at each seam.
            String text = line.text().substring(hasMark(json) ? 1 : 0).strip();
            if (text.isEmpty() && !line.tooLong()) {
                return;
            }
            undecodable = text.indexOf(RowFile.UNDECODABLE) >= 0;
            json = undecodable || json[0] != '{' ? text.getBytes(UTF_8) : json;
        }
        RowCheck.Scan scan = file.check.scan(json);
        if (line.tooLong()) {
            file.check.bad(line.number(), scan.id, false, RowCheck.TOO_LONG, "Shorten the row.");
        } else if (scan.endedEarly && !line.ended()) {
            throw file.cutShort(line.number());
        } else if (undecodable && scan.fault.isEmpty()) {
            file.undecodable(line.number(), scan.id);
        } else {
            file.check.json(line.number(), json, scan);
        }
    }
}
