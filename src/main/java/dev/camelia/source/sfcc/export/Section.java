package dev.camelia.source.sfcc.export;

import dev.camelia.model.Address;
import dev.camelia.model.Edit;
import dev.camelia.model.Edits;
import java.util.List;

/** Turns the entries of one catalog, book, list or library into edits, by the rules of the file's role. */
final class Section {
    private static final String DELETE = "delete";

    private final Edits edits;
    private final Role role;
    private final String container;
    private final Bodies bodies = new Bodies();

    Section(Edits edits, Role role, String container) {
        this.edits = edits;
        this.role = role;
        this.container = container;
        if (role == Role.FULL) {
            edits.replace(container);
        }
    }

    /** Headers lie in a container of their own, so that the guard sees when a file holds nothing else. */
    Section header() {
        return new Section(edits, role, Kind.HEADER_CONTAINER + container);
    }

    /** An entry that is the only one at its address. */
    void put(Address address, Element entry) {
        if (isDeletion(entry)) {
            edits.add(new Edit.Remove(address, container));
        } else if (role == Role.IMPORT) {
            edits.add(new Edit.Patch(address, container, bodies.encode(List.of(entry)), 0));
        } else {
            whole(address, entry);
        }
    }

    /** A price table or assignment: one of several at its address, so that a delta must keep the others. */
    void putAmongOthers(Address address, Element entry) {
        if (role == Role.FULL && entry.get(Tag.MODE).isEmpty()) {
            whole(address, entry);
        } else {
            Element change = role == Role.IMPORT ? ImportMerge.marked(entry) : entry;
            edits.add(new Edit.Patch(address, container, bodies.encode(List.of(change)), 0));
        }
    }

    /** An entry that even an import states whole. */
    void whole(Address address, Element entry) {
        List<Element> body = List.of(entry);
        edits.add(new Edit.Put(address, container, bodies.encode(body), Links.of(address, body), 0));
    }

    void drop() {
        edits.drop(container);
    }

    static boolean isDeletion(Element entry) {
        return entry.get(Tag.MODE).equals(DELETE);
    }
}
