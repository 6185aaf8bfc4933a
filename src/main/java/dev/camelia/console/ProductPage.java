package dev.camelia.console;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.algolia.Applications;
import dev.camelia.model.Address;
import dev.camelia.model.Failure;
import dev.camelia.model.RecordHash;
import dev.camelia.state.PipelineStore;
import dev.camelia.sync.Pipeline;
import dev.camelia.upkeep.Explanation;
import dev.camelia.upkeep.Origins;
import java.time.Clock;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** Why one product is or is not in search. */
@Controller
final class ProductPage {
    /** What one pipeline knows. With a problem it could not be asked. */
    public record Finding(String pipeline, List<Unit> units, List<String> remarks, String problem) {
        /** Without what the page says anyway, with a link. */
        public List<String> reasons() {
            return remarks.stream()
                    .filter(remark -> !remark.startsWith("It was last changed by")
                            || units.stream().allMatch(unit -> unit.origins().isEmpty()))
                    .toList();
        }

        boolean hasRecords() {
            return units.stream().anyMatch(unit -> unit.tone() != Tone.IDLE);
        }
    }

    public record Unit(Explanation.Unit told, List<Copy> copies, List<Origins.Origin> origins) {
        /** Of a product's many variants, the one that was asked for and those that are amiss. */
        public List<Copy> shown(String id) {
            boolean named =
                    copies.stream().anyMatch(copy -> copy.told().objectId().equals(id));
            return copies.stream()
                    .filter(copy -> !named || copy.told().objectId().equals(id) || copy.tone() != Tone.GOOD)
                    .toList();
        }

        public Tone tone() {
            return !told.held().isEmpty() || told.verdict().startsWith("It is held")
                    ? Tone.WARN
                    : copies.stream()
                            .map(Copy::tone)
                            .max(Comparator.naturalOrder())
                            .orElse(Tone.IDLE);
        }

        public String label() {
            return switch (tone()) {
                case GOOD -> "in search";
                case IDLE -> "not indexed";
                default -> "needs a look";
            };
        }

        /** What people call it, if a record says. */
        public String name() {
            return copies.stream()
                    .flatMap(copy -> copy.told().built().or(copy.told()::live).stream())
                    .flatMap(record ->
                            Stream.of("name", "title", "Name", "Title").map(record::path))
                    .filter(JsonNode::isTextual)
                    .map(JsonNode::asText)
                    .findFirst()
                    .orElse(told.key());
        }
    }

    public record Copy(Explanation.Copy told) {
        public Tone tone() {
            return told.state().startsWith("up to date") ? Tone.GOOD : Tone.WARN;
        }

        /** Algolia did not answer, which is not the same as its having nothing. */
        public boolean isUnknown() {
            return told.state().startsWith("not known");
        }

        /** The state without its reason or details, which may be long. */
        public String label() {
            return told.state().replaceFirst("(?s)(,| \\().*", "");
        }

        public List<Field> fields() {
            return Stream.of(told.built(), told.live())
                    .flatMap(Optional::stream)
                    .flatMap(record -> record.properties().stream().map(Map.Entry::getKey))
                    .distinct()
                    .map(name -> {
                        Optional<JsonNode> built = told.built().map(record -> record.get(name));
                        Optional<JsonNode> live = told.live().map(record -> record.get(name));
                        boolean same =
                                built.isPresent() && live.isPresent() && RecordHash.same(built.get(), live.get());
                        return new Field(name, shown(built), isUnknown() ? "not known" : shown(live), same);
                    })
                    .toList();
        }

        private static String shown(Optional<JsonNode> value) {
            return value.map(json -> json.isTextual() ? json.asText() : json.toString())
                    .orElse("–");
        }
    }

    public record Field(String name, String built, String live, boolean same) {}

    private final Pipelines pipelines;
    private final Applications applications;
    private final Clock clock;

    ProductPage(Pipelines pipelines, Applications applications, Clock clock) {
        this.pipelines = pipelines;
        this.applications = applications;
        this.clock = clock;
    }

    @GetMapping("/products")
    String lookUp(
            @RequestParam(defaultValue = "") String id, @RequestParam(defaultValue = "") String pipeline, Model model) {
        String wanted = id.strip();
        List<String> names = pipelines.names(pipeline);
        model.addAttribute("id", wanted).addAttribute("pipeline", pipeline);
        if (wanted.isEmpty()) {
            model.addAttribute(
                    "examples",
                    names.stream()
                            .flatMap(name ->
                                    pipelines
                                            .store(name)
                                            .read(tables -> tables.glimpses().objectIds(3))
                                            .stream())
                            .limit(6)
                            .toList());
        } else {
            List<Finding> findings = names.stream()
                    .map(name ->
                            Address.storable(wanted) ? find(wanted, name) : new Finding(name, List.of(), List.of(), ""))
                    .toList();
            // Where one pipeline has the product, it is no news that the others lack it.
            model.addAttribute(
                    "findings",
                    findings.stream().anyMatch(Finding::hasRecords)
                            ? findings.stream()
                                    .filter(finding -> finding.hasRecords()
                                            || !finding.problem().isEmpty())
                                    .toList()
                            : findings);
        }
        return "products";
    }

    private Finding find(String id, String name) {
        Pipeline pipeline = pipelines.named(name);
        PipelineStore store = pipelines.store(name);
        try {
            Explanation explanation = Explanation.of(id, pipeline, store, clock, applications);
            return new Finding(
                    name,
                    explanation.units().stream()
                            .map(unit -> new Unit(
                                    unit,
                                    unit.records().stream().map(Copy::new).toList(),
                                    store.read(tables ->
                                            Origins.of(unit.key(), pipeline.source(), tables, clock.instant()))))
                            .toList(),
                    explanation.remarks(),
                    "");
        } catch (Failure e) {
            return new Finding(name, List.of(), List.of(), e.problem().toString());
        }
    }
}
