package dev.camelia.rows;

import static java.nio.charset.CodingErrorAction.REPLACE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.camelia.model.BadInput;
import dev.camelia.model.Part;
import dev.camelia.model.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.List;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** One file being read: its text, and where its rows go. */
final class RowFile {
    /** Stands for bytes that the encoding does not have. Unicode keeps this code point free for such use. */
    static final char UNDECODABLE = '\uFDD0';

    static final String ENCODING_REMEDY =
            "Save the file as UTF-8, or set encoding to the one it has, such as windows-1252.";

    final Part part;
    final Layout layout;
    final RowSink sink;
    final RowCheck check;
    private Charset charset;

    RowFile(Part part, Layout layout, RowSink sink) {
        this.part = part;
        this.layout = layout;
        this.sink = sink;
        check = new RowCheck(this::at, layout, sink);
        charset = layout.encoding().orElse(UTF_8);
    }

    String at(int line) {
        return part.label() + " line " + line;
    }

    Charset charset() {
        return charset;
    }

    /** The file names its own encoding, which counts unless the user has named one. */
    void declares(Charset declared) {
        charset = layout.encoding().orElse(declared);
    }

    Reader text() throws IOException {
        return decode(open());
    }

    /** The text as UTF-8. A file that claims to be that already is passed on unchecked. */
    InputStream utf8() throws IOException {
        InputStream in = open();
        return charset.equals(UTF_8)
                ? in
                : ReaderInputStream.builder()
                        .setReader(decode(in))
                        .setCharset(UTF_8)
                        .get();
    }

    private Reader decode(InputStream in) {
        return new InputStreamReader(in, decoder(charset));
    }

    static CharsetDecoder decoder(Charset charset) {
        return charset.newDecoder()
                .onMalformedInput(REPLACE)
                .onUnmappableCharacter(REPLACE)
                .replaceWith(String.valueOf(UNDECODABLE));
    }

    static boolean isUndecodable(byte[] json) {
        return new String(json, UTF_8).indexOf(UNDECODABLE) >= 0;
    }

    private InputStream open() throws IOException {
        BOMInputStream in = BOMInputStream.builder()
                .setInputStream(part.open())
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        if (in.hasBOM()) {
            charset = Charset.forName(in.getBOMCharsetName());
        }
        return in;
    }

    /** A row of which some bytes are not text. */
    void undecodable(int line, String id) {
        boolean known = id.indexOf(UNDECODABLE) < 0;
        check.bad(line, known ? id : "", known, undecodableCause(), ENCODING_REMEDY);
    }

    String undecodableCause() {
        return "has bytes that are not " + charset;
    }

    BadInput empty() {
        return new BadInput(part.label() + " is empty", "Put a complete copy in its place.");
    }

    BadInput cutShort(int line) {
        return new BadInput(
                part.label() + " ends in the middle of the row on line " + line + ", so it seems cut short",
                "Put a complete copy in its place.");
    }

    void finish() {
        if (!check.metAnyRow()) {
            sink.note(part.label() + " has no rows");
        }
        check.fieldsIfNoIds().ifPresent(fields -> {
            throw lacksId(fields);
        });
    }

    BadInput lacksId(List<String> fields) {
        return new BadInput(
                part.label() + " has no field " + Text.quote(layout.id().orElse("")) + "; it has "
                        + Text.some(fields, fields.size()),
                "Set id to the field that identifies a record, or correct the file.");
    }
}
