package dev.camelia.storefront;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.config.LandingPageSettings;
import dev.camelia.config.StorefrontSettings;
import dev.camelia.model.ForwardingSource;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Json;
import dev.camelia.model.LandingPage;
import dev.camelia.model.Mirror;
import dev.camelia.model.Source;
import java.util.List;
import java.util.Map;

/** A source whose indices also have a rule for each landing page with pins. The engine keeps such rules in step. */
public final class Merchandised extends ForwardingSource {
    private final Map<String, LandingPageSettings> pages;

    public static Source of(Source inner, StorefrontSettings settings) {
        return new Merchandised(inner, settings);
    }

    private Merchandised(Source inner, StorefrontSettings settings) {
        super(inner);
        pages = settings.pages();
    }

    @Override
    public List<IndexSpec> indices(Mirror mirror) {
        List<IndexSpec> all = inner.indices(mirror);
        return all.stream()
                .map(index -> Store.isMain(index, all) ? index.withRules(rulesOf(index.scope())) : index)
                .toList();
    }

    private List<ObjectNode> rulesOf(String store) {
        return pages.entrySet().stream()
                .filter(page ->
                        page.getValue().isFor(store) && !page.getValue().pins().isEmpty())
                .map(page -> rule(
                        page.getValue().named(page.getKey()), page.getValue().pins()))
                .toList();
    }

    // It needs no dates: only an open page sends its context.
    private static ObjectNode rule(LandingPage page, List<String> pins) {
        ObjectNode rule = Json.object()
                .put(IndexRecord.OBJECT_ID, page.ruleContext())
                .put("description", "Pins of the landing page " + page.key() + ", kept by Camelia");
        rule.putArray("conditions")
                .addObject()
                .put("anchoring", "is")
                .put("pattern", page.query().replaceAll("[{}:\\\\]", "\\\\$0"))
                .put("context", page.ruleContext());
        ArrayNode promote =
                rule.putObject("consequence").put("filterPromotes", true).putArray("promote");
        pins.stream()
                .distinct()
                .forEach(id ->
                        promote.add(Json.object().put(IndexRecord.OBJECT_ID, id).put("position", promote.size())));
        return rule;
    }
}
