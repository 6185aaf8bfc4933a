package dev.camelia.console.access;

import dev.camelia.config.ServerSettings;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Optional;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;

/** A second port that has the open paths and nothing else, not even the sign-in page. */
public final class PublicPort implements WebServerFactoryCustomizer<TomcatServletWebServerFactory> {
    private static final String ARRIVED = PublicPort.class.getName();

    private final Optional<Connector> connector;

    PublicPort(ServerSettings server) {
        connector = server.publicPort().map(port -> {
            Connector second = new Connector();
            second.setPort(port);
            second.setThrowOnFailure(true);
            second.setProperty("address", server.publicHost().orElse(server.host()));
            return second;
        });
    }

    public Optional<Integer> number() {
        return connector.map(Connector::getLocalPort);
    }

    static boolean received(HttpServletRequest request) {
        return request.getAttribute(ARRIVED) != null;
    }

    @Override
    public void customize(TomcatServletWebServerFactory tomcat) {
        connector.ifPresent(second -> {
            tomcat.addAdditionalConnectors(second);
            // The connector is asked, since a proxy's headers can change the port that a request reports.
            tomcat.addContextValves(new ValveBase(true) {
                @Override
                public void invoke(Request request, Response response) throws IOException, ServletException {
                    if (request.getConnector().equals(second)) {
                        request.setAttribute(ARRIVED, true);
                    }
                    getNext().invoke(request, response);
                }
            });
        });
    }
}
