package dev.camelia.bench.baseline;

import com.ctc.wstx.stax.WstxInputFactory;
import java.io.IOException;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Pulls every event of every file in an archive through the parser that Camelia uses, and keeps nothing. */
public final class BareStax {
    private BareStax() {}

    public static void main(String[] args) throws IOException, XMLStreamException {
        long characters = 0;
        try (ZipFile zip = new ZipFile(args[0])) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                XMLStreamReader xml = new WstxInputFactory().createXMLStreamReader(zip.getInputStream(entry));
                while (xml.hasNext()) {
                    xml.next();
                    characters += xml.isCharacters() ? xml.getTextLength() : 0;
                }
            }
        }
        System.out.println(characters);
    }
}
