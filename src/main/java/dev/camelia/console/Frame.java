package dev.camelia.console;

import dev.camelia.console.access.Accounts;
import dev.camelia.model.Failure;
import dev.camelia.state.Holds;
import java.security.Principal;
import java.util.List;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.servlet.ModelAndView;

/** What every signed-in page has around it. */
@ControllerAdvice(assignableTypes = {OverviewPages.class, RunPages.class, HeldPages.class, ProductPage.class})
final class Frame {
    private final Pipelines pipelines;

    Frame(Pipelines pipelines) {
        this.pipelines = pipelines;
    }

    @ModelAttribute
    void surround(Principal caller, Model model) {
        List<String> names = pipelines.names();
        model.addAttribute("f", new Formats(pipelines::now))
                .addAttribute("user", caller.getName())
                .addAttribute("mayAct", Accounts.actingCaller().isPresent())
                .addAttribute("names", names)
                .addAttribute(
                        "open",
                        names.stream()
                                .flatMap(name -> pipelines
                                        .store(name)
                                        .read(tables -> tables.holds().totals())
                                        .stream())
                                .filter(total -> total.decision() != Holds.Decision.ACKNOWLEDGED)
                                .mapToLong(Holds.Total::holds)
                                .sum());
    }

    @ExceptionHandler
    ModelAndView failed(Failure failure) {
        return new ModelAndView(
                "error",
                Map.of("status", 503, "problem", failure.problem().toString()),
                HttpStatus.SERVICE_UNAVAILABLE);
    }
}
