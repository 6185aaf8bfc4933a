package dev.camelia.source.sfcc.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.camelia.model.Entry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.store.ByteArrayDataOutput;
import org.apache.lucene.util.ArrayUtil;

/** Elements as the bodies of mirror entries: a tenth of their XML, and much quicker to read. */
public final class Bodies {
    private static final Tag[] TAGS = Tag.values();

    /** A tag and two numbers. */
    private static final int FRAME_BYTES = 11;

    private final ByteArrayDataOutput out = new ByteArrayDataOutput();
    private byte[] buffer = new byte[256];

    // The position is the stored form; a test pins it.
    @SuppressWarnings("EnumOrdinal")
    private void write(Element element) {
        byte[] text = element.text().getBytes(UTF_8);
        int position = out.getPosition();
        buffer = ArrayUtil.grow(buffer, position + text.length + FRAME_BYTES);
        out.reset(buffer, position, buffer.length - position);
        try {
            out.writeByte((byte) element.tag().ordinal());
            out.writeVInt(text.length);
            out.writeBytes(text, 0, text.length);
            out.writeVInt(element.children().size());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        for (int i = 0; i < element.children().size(); i++) {
            write(element.children().get(i));
        }
    }

    byte[] encode(List<Element> elements) {
        out.reset(buffer);
        elements.forEach(this::write);
        return Arrays.copyOf(buffer, out.getPosition());
    }

    public static List<Element> decodeAll(byte[] body) {
        ByteArrayDataInput in = new ByteArrayDataInput(body);
        List<Element> elements = new ArrayList<>(1);
        while (!in.eof()) {
            elements.add(read(in, body));
        }
        return elements;
    }

    public static Element decode(Entry entry) {
        return read(new ByteArrayDataInput(entry.body()), entry.body());
    }

    private static Element read(ByteArrayDataInput in, byte[] body) {
        Tag tag = TAGS[in.readByte() & 0xff];
        int length = in.readVInt();
        String text = length == 0 ? "" : new String(body, in.getPosition(), length, UTF_8);
        in.skipBytes(length);
        int count = in.readVInt();
        if (count == 0) {
            return Element.leaf(tag, text);
        }
        List<Element> children = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            children.add(read(in, body));
        }
        return new Element(tag, text, children);
    }
}
