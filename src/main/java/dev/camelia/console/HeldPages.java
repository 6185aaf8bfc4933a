package dev.camelia.console;

import dev.camelia.model.Json;
import dev.camelia.state.Glimpses;
import dev.camelia.state.Hold;
import dev.camelia.state.Holds;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.Tables;
import dev.camelia.sync.Status;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;

/** What is held, and what an approval would let through. */
@Controller
final class HeldPages {
    private static final int OF_A_KIND = 20;
    private static final int EXAMPLES = 120;

    /**
     * @param more how many holds are not listed
     * @param serial goes with an acknowledgement, so that it covers nothing that was held later
     */
    public record Group(
            String name, List<Item> items, long more, boolean unacknowledged, boolean approvable, long serial) {}

    /** @param stakes the first of what approving it would delete or change */
    public record Item(Holds.Row row, List<Glimpses.Stake> stakes) {
        public Hold hold() {
            return row.hold();
        }

        public String title() {
            return dev.camelia.console.monitor.Causes.titleOf(hold().kind());
        }

        public Tone tone() {
            return hold().kind() == Hold.Kind.FAILING
                    ? Tone.BAD
                    : row.decision() == Holds.Decision.NONE ? Tone.WARN : Tone.IDLE;
        }

        public String decision() {
            return row.decision() == Holds.Decision.NONE
                    ? ""
                    : row.decision().name().toLowerCase(Locale.ROOT);
        }

        public boolean isSkippable() {
            return hold().kind().canBeSkipped() && row.decision() != Holds.Decision.SKIPPED;
        }

        public boolean isOfAProduct() {
            return hold().kind() == Hold.Kind.RECORD || hold().kind() == Hold.Kind.CLASH;
        }

        public String consequence() {
            return hold().subject().equals("fields") ? "would be changed" : "would be deleted";
        }
    }

    private final Pipelines pipelines;

    HeldPages(Pipelines pipelines) {
        this.pipelines = pipelines;
    }

    @GetMapping("/held")
    String held(Model model) {
        model.addAttribute(
                "groups",
                pipelines.names().stream()
                        .map(this::group)
                        .filter(group -> !group.items().isEmpty())
                        .toList());
        return "held";
    }

    private Group group(String name) {
        Status status = pipelines.standing(name, OF_A_KIND).status();
        Set<Hold.Kind> kinds = status.totals().stream().map(Holds.Total::kind).collect(Collectors.toSet());
        return new Group(
                name,
                status.holds().stream()
                        .map(row -> new Item(row, List.of()))
                        .sorted(Comparator.comparing(Item::tone)
                                .thenComparing(item -> item.hold().kind())
                                .reversed())
                        .toList(),
                status.totals().stream().mapToLong(Holds.Total::holds).sum()
                        - status.holds().size(),
                status.held() > 0,
                kinds.stream().anyMatch(Hold.Kind::needsApproval),
                status.serial());
    }

    /** The list and the serial number come from one snapshot, so that the approval covers this list and no more. */
    @GetMapping("/pipelines/{name}/approval")
    String approval(@PathVariable String name, Model model) {
        pipelines
                .store(name)
                .inspect(tables -> model.addAttribute("name", name)
                        .addAttribute("serial", tables.holds().lastSerial())
                        .addAttribute(
                                "items",
                                awaiting(tables).stream()
                                        .map(row -> {
                                            List<Glimpses.Stake> stakes = new ArrayList<>();
                                            tables.glimpses().stakes(row.hold(), EXAMPLES, stakes::add);
                                            return new Item(row, stakes);
                                        })
                                        .toList()));
        return "approval";
    }

    @GetMapping("/pipelines/{name}/approval.ndjson")
    void wholeList(@PathVariable String name, HttpServletResponse response) throws IOException {
        PipelineStore store = pipelines.store(name);
        response.setContentType("application/x-ndjson;charset=UTF-8");
        response.setHeader("Content-Disposition", "attachment");
        PrintWriter out = response.getWriter();
        store.inspect(tables -> awaiting(tables)
                .forEach(row -> tables.glimpses()
                        .stakes(
                                row.hold(),
                                Integer.MAX_VALUE,
                                stake -> out.println(Json.object()
                                        .put("in", row.hold().scope())
                                        .put("kind", stake.kind())
                                        .put("id", stake.id())))));
    }

    private static List<Holds.Row> awaiting(Tables tables) {
        return tables.holds()
                .ofAny(Stream.of(Hold.Kind.values())
                        .filter(Hold.Kind::needsApproval)
                        .toArray(Hold.Kind[]::new));
    }
}
