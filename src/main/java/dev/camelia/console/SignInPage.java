package dev.camelia.console;

import dev.camelia.config.Configuration;
import dev.camelia.console.access.Accounts;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;

@Controller
final class SignInPage {
    private final Accounts accounts;
    private final boolean sso;

    SignInPage(Accounts accounts, Configuration config) {
        this.accounts = accounts;
        sso = config.server().oidc().isPresent();
    }

    @GetMapping("/login")
    String signIn(Model model) {
        model.addAttribute("passwords", !accounts.isEmpty())
                .addAttribute("generated", accounts.passwordFile().isPresent())
                .addAttribute("sso", sso);
        return "login";
    }
}
