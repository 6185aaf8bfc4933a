package dev.camelia.shape;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.IndexSpec;
import java.util.List;

/**
 * Shaping in Java. A public class with a public constructor without parameters, in a jar in {@code lib/}, named under
 * {@code hooks:}. One instance serves a pipeline, and is called from several threads at once. It must give equal
 * records for equal input, since a record is built again only when its source or the jar changes.
 */
public interface Hook {
    /**
     * @param record the hook's own copy, which it may change and return
     * @return the records that take its place; none removes it from the index
     * @throws Exception to hold the record: what is live stays, and the message is shown
     */
    List<ObjectNode> apply(ObjectNode record, IndexSpec index) throws Exception;
}
