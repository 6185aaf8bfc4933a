package dev.camelia.console;

import dev.camelia.state.Actions;
import dev.camelia.state.Database;
import dev.camelia.state.Runs;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.server.ResponseStatusException;

/** What has happened: runs, and the actions of people. */
@Controller
final class RunPages {
    private static final int PAGE = 25;

    private final Pipelines pipelines;
    private final Actions actions;

    RunPages(Pipelines pipelines, Database database) {
        this.pipelines = pipelines;
        actions = database.actions();
    }

    @GetMapping("/runs")
    String runs(
            @RequestParam(defaultValue = "") String pipeline,
            @RequestParam(defaultValue = "false") boolean failed,
            @RequestParam Optional<Long> before,
            Model model) {
        List<RunView> runs = pipelines.runs(
                pipelines.names(pipeline),
                failed ? EnumSet.of(Runs.State.FAILED) : EnumSet.allOf(Runs.State.class),
                before.orElse(Long.MAX_VALUE),
                PAGE + 1);
        model.addAttribute("pipeline", pipeline).addAttribute("failed", failed);
        addPage("runs", runs, RunView::id, model);
        return "runs";
    }

    @GetMapping("/pipelines/{name}/runs/{id}")
    String run(@PathVariable String name, @PathVariable long id, Model model) {
        pipelines
                .store(name)
                .inspect(tables -> model.addAttribute(
                        "view",
                        new RunView(
                                name,
                                tables.runs()
                                        .find(id)
                                        .orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND)))));
        model.addAttribute("who", actions.behind(id).map(Actions.Action::who).orElse(""));
        return "run";
    }

    @GetMapping("/actions")
    String actions(@RequestParam Optional<Long> before, Model model) {
        addPage("actions", actions.before(before.orElse(Long.MAX_VALUE), PAGE + 1), Actions.Row::id, model);
        return "actions";
    }

    /** @param rows one more than a page if there are older ones */
    private static <T> void addPage(String name, List<T> rows, java.util.function.ToLongFunction<T> id, Model model) {
        model.addAttribute(name, rows.stream().limit(PAGE).toList());
        if (rows.size() > PAGE) {
            model.addAttribute("older", id.applyAsLong(rows.get(PAGE - 1)));
        }
    }
}
