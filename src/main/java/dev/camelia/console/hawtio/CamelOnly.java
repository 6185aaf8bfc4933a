package dev.camelia.console.hawtio;

import dev.camelia.console.access.Accounts;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;
import java.util.Set;
import javax.management.ObjectName;
import org.jolokia.server.core.service.api.Restrictor;
import org.jolokia.server.core.util.HttpMethod;
import org.jolokia.server.core.util.RequestType;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;

/**
 * What Jolokia may reach: the counters and diagrams of routes, and their switches. Camel's own beans can also add
 * routes, send to any endpoint and evaluate expressions, so operations are allowed by name.
 */
final class CamelOnly implements Restrictor {
    private static final Set<RequestType> TYPES =
            Set.of(RequestType.VERSION, RequestType.LIST, RequestType.SEARCH, RequestType.READ, RequestType.EXEC);
    private static final Set<String> BEANS = Set.of("context", "routes");
    /** These may quote an address with its password. */
    private static final Set<String> PRIVATE = Set.of("EndpointUri", "LastError", "RouteProperties", "GlobalOptions");

    private static final Set<String> DESCRIBING = Set.of(
            "dumpRoutesAsXml", "dumpRouteAsXml", "dumpRouteStatsAsXml", "dumpRoutesStatsAsXml", "isUpdateRouteEnabled");
    private static final Set<String> SWITCHES = Set.of("start", "stop", "suspend", "resume");

    /** Told of a switch that is about to be thrown. */
    interface Witness {
        void saw(String who, String operation, String route);
    }

    private final Witness witness;

    CamelOnly(Witness witness) {
        this.witness = witness;
    }

    @Override
    public boolean isObjectNameHidden(ObjectName name) {
        return !name.getDomain().equals("org.apache.camel")
                || !BEANS.contains(String.valueOf(name.getKeyProperty("type")));
    }

    @Override
    public boolean isAttributeReadAllowed(ObjectName name, String attribute) {
        return !isObjectNameHidden(name) && !PRIVATE.contains(attribute);
    }

    @Override
    public boolean isAttributeWriteAllowed(ObjectName name, String attribute) {
        return false;
    }

    @Override
    public boolean isOperationAllowed(ObjectName name, String operation) {
        if (isObjectNameHidden(name)) {
            return false;
        }
        String verb = operation.replaceFirst("\\(.*", "");
        if (!SWITCHES.contains(verb) || !"routes".equals(name.getKeyProperty("type"))) {
            return DESCRIBING.contains(verb);
        }
        HttpServletRequest request =
                ((ServletRequestAttributes) RequestContextHolder.currentRequestAttributes()).getRequest();
        // Another site's page can make a browser send a GET or a form, but not JSON, which needs our consent.
        Optional<String> operator = Accounts.actingCaller()
                .filter(who -> request.getMethod().equals("POST")
                        && String.valueOf(request.getContentType()).matches("(application|text)/json(;.*)?"));
        operator.ifPresent(who -> witness.saw(who, verb, ObjectName.unquote(name.getKeyProperty("name"))));
        return operator.isPresent();
    }

    @Override
    public boolean isTypeAllowed(RequestType type) {
        return TYPES.contains(type);
    }

    @Override
    public boolean isHttpMethodAllowed(HttpMethod method) {
        return true;
    }

    @Override
    public boolean isRemoteAccessAllowed(String... addresses) {
        return true;
    }

    /** Another Hawtio's proxy passes its own origin on, so any may call; but no browser is given CORS consent. */
    @Override
    public boolean isOriginAllowed(String origin, boolean toCall) {
        return toCall;
    }

    @Override
    public boolean ignoreScheme() {
        return true;
    }
}
