package dev.camelia.console;

import dev.camelia.model.Json;
import dev.camelia.model.Text;
import dev.camelia.state.Actions;
import dev.camelia.state.Database;
import dev.camelia.state.Hold;
import dev.camelia.sync.Requests;
import java.security.Principal;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

/** What operators can do. Like a command, each goes through the database to whichever node runs the pipeline. */
@Controller
final class Buttons {
    private static final Logger LOG = LoggerFactory.getLogger(Buttons.class);

    private final Pipelines pipelines;
    private final Actions actions;
    private final Clock clock;

    Buttons(Pipelines pipelines, Database database, Clock clock) {
        this.pipelines = pipelines;
        this.clock = clock;
        actions = database.actions();
    }

    @PostMapping("/pipelines/{name}/{action:sync|reindex|cancel|verify|repair}")
    String start(@PathVariable String name, @PathVariable String action, Principal caller) {
        Requests requests = requests(name);
        long run = switch (action) {
            case "sync" -> requests.sync();
            case "reindex" -> requests.reindex(Json.object());
            case "cancel" ->
                requests.reindex(dev.camelia.reindex.Options.of(dev.camelia.reindex.Options.Action.CANCEL)
                        .toJson());
            default -> requests.verify(action.equals("repair"));
        };
        note(caller, name, action.equals("cancel") ? "cancel the reindex" : action, Optional.of(run));
        return "redirect:/pipelines/{name}/runs/" + run;
    }

    @PostMapping("/pipelines/{name}/{action:pause|resume}")
    String turn(@PathVariable String name, @PathVariable String action, Principal caller) {
        if (action.equals("pause")) {
            requests(name).pause();
        } else {
            requests(name).resume();
        }
        note(caller, name, action, Optional.empty());
        return "redirect:/pipelines/{name}";
    }

    @PostMapping("/pipelines/{name}/approve")
    String approve(@PathVariable String name, @RequestParam long serial, Principal caller, RedirectAttributes next) {
        List<Hold> approved = requests(name).approve(serial);
        if (approved.isEmpty()) {
            return outdated("approved", "/pipelines/{name}/approval", next);
        }
        return decided(name, Actions.about("approve", approved), "Approved.", caller, next);
    }

    @PostMapping("/pipelines/{name}/retry")
    String retry(@PathVariable String name, Principal caller, RedirectAttributes next) {
        requests(name).retry();
        return decided(name, "retry", "Trying again. What stays here is still held.", caller, next);
    }

    @PostMapping("/pipelines/{name}/skip")
    String skip(@PathVariable String name, @RequestParam long serial, Principal caller, RedirectAttributes next) {
        List<Hold> skipped = requests(name).skip(serial);
        return skipped.isEmpty()
                ? outdated("skipped", "/held", next)
                : decided(name, Actions.about("skip", skipped), "Skipped.", caller, next);
    }

    @PostMapping("/pipelines/{name}/ack")
    String acknowledge(
            @PathVariable String name, @RequestParam long serial, Principal caller, RedirectAttributes next) {
        int acknowledged = requests(name).acknowledge(serial);
        if (acknowledged == 0) {
            return outdated("acknowledged", "/held", next);
        }
        String holds = Text.count(acknowledged, "hold");
        note(caller, name, "acknowledge " + holds, Optional.empty());
        next.addFlashAttribute("notice", holds + " acknowledged.");
        return "redirect:/held";
    }

    private static String outdated(String done, String page, RedirectAttributes next) {
        next.addFlashAttribute("notice", "Nothing was " + done + ": what is held has changed since you saw it.");
        return "redirect:" + page;
    }

    /** A sync has the decision carried out. */
    private String decided(String name, String what, String notice, Principal caller, RedirectAttributes next) {
        note(caller, name, what, Optional.of(requests(name).sync()));
        next.addFlashAttribute("notice", notice);
        return "redirect:/held";
    }

    private Requests requests(String name) {
        return new Requests(pipelines.store(name), clock);
    }

    private void note(Principal caller, String pipeline, String what, Optional<Long> run) {
        actions.add(new Actions.Action(clock.instant(), caller.getName(), pipeline, what, run));
        LOG.info("{}: {} asked to {}", pipeline, caller.getName(), what);
    }
}
