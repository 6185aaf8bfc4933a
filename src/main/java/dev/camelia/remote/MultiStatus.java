package dev.camelia.remote;

import dev.camelia.inbox.Folder;
import dev.camelia.model.Text;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import okhttp3.Headers;
import okhttp3.HttpUrl;

/** Streams the answer to a PROPFIND. An answer that is cut short or leaves a file undescribed is no listing at all. */
final class MultiStatus {
    private static final Set<String> TEXTS = Set.of("href", "getcontentlength", "getlastmodified", "getetag");
    private static final String COLLECTION = "collection";
    private static final XMLInputFactory XML = XMLInputFactory.newFactory();

    static {
        XML.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        XML.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    }

    private MultiStatus() {}

    /** @param collection is run for each member that is a folder, the one that was asked about included */
    static void read(InputStream in, HttpUrl asked, Consumer<Folder.File> files, Runnable collection)
            throws IOException {
        try {
            XMLStreamReader xml = XML.createXMLStreamReader(in);
            Map<String, String> member = new HashMap<>();
            boolean any = false;
            while (xml.hasNext()) {
                int event = xml.next();
                String element = xml.hasName() && "DAV:".equals(xml.getNamespaceURI()) ? xml.getLocalName() : "";
                if (event == XMLStreamConstants.START_ELEMENT
                        && (TEXTS.contains(element) || element.equals(COLLECTION))) {
                    member.merge(
                            element, xml.getElementText().strip(), (first, later) -> first.isEmpty() ? later : first);
                } else if (event == XMLStreamConstants.END_ELEMENT && element.equals("response")) {
                    if (member.containsKey(COLLECTION)) {
                        collection.run();
                    } else {
                        files.accept(file(member, asked));
                    }
                    member.clear();
                    any = true;
                }
            }
            if (!any) {
                throw new IOException("its answer does not even describe the folder");
            }
        } catch (XMLStreamException e) {
            throw new IOException("its answer is cut short or is not XML");
        }
    }

    private static Folder.File file(Map<String, String> member, HttpUrl asked) throws IOException {
        String link = member.getOrDefault("href", "");
        HttpUrl url = asked.resolve(link);
        String time = member.getOrDefault("getlastmodified", "");
        Instant modified = Headers.of("Date", time).getInstant("Date");
        if (url == null || modified == null) {
            throw new IOException("its answer gives no time for " + Text.quote(link));
        }
        String length = member.getOrDefault("getcontentlength", "");
        return new Folder.File(
                url.pathSegments().get(url.pathSize() - 1),
                length.isEmpty() ? RemoteFolder.UNKNOWN_SIZE : Long.parseLong(length),
                modified,
                length + ":" + modified.getEpochSecond() + ":" + member.getOrDefault("getetag", ""));
    }
}
