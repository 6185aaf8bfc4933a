package dev.camelia.console.hawtio;

import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.management.DefaultManagementObjectNameStrategy;

/** An endpoint's bean is named by its address, and Jolokia's wildcard read gives even a hidden bean's name away. */
final class NamelessEndpoints extends DefaultManagementObjectNameStrategy {
    NamelessEndpoints(CamelContext camel) {
        super("org.apache.camel");
        setCamelContext(camel);
    }

    @Override
    public ObjectName getObjectNameForEndpoint(Endpoint endpoint) throws MalformedObjectNameException {
        return new ObjectName(domainName + ":context=" + getContextId(endpoint.getCamelContext())
                + ",type=endpoints,name=" + System.identityHashCode(endpoint));
    }
}
