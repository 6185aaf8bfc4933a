package dev.camelia.source.sfcc.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.camelia.model.Entry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.store.ByteBuffersDataOutput;

/** Elements as the bodies of mirror entries: a tenth of their XML, and much quicker to read. */
public final class Bodies {
    private static final Tag[] TAGS = Tag.values();

    private final ByteBuffersDataOutput out = ByteBuffersDataOutput.newResettableInstance();

    // The position is the stored form; a test pins it.
    @SuppressWarnings("EnumOrdinal")
    private void write(Element element) {
        try {
            out.writeByte((byte) element.tag().ordinal());
            byte[] text = element.text().getBytes(UTF_8);
            out.writeVInt(text.length);
            out.writeBytes(text);
            out.writeVInt(element.children().size());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        element.children().forEach(this::write);
    }

    byte[] encode(List<Element> elements) {
        out.reset();
        elements.forEach(this::write);
        return out.toArrayCopy();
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
