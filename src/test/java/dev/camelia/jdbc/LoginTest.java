package dev.camelia.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LoginTest {
    @Test
    void noSecretOfAUrlIsWrittenToAConfiguration() {
        Login login = new Login("jdbc:postgresql://db/erp?password=one&sslpassword=two&user=reader");
        List<String> findings = new ArrayList<>();

        assertThat(login.withVariables(findings::add))
                .isEqualTo("jdbc:postgresql://db/erp?sslpassword=${DB_SSLPASSWORD}&user=reader");
        assertThat(findings).singleElement().asString().contains("Set DB_SSLPASSWORD");
    }
}
