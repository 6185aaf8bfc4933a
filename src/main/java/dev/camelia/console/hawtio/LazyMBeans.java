package dev.camelia.console.hawtio;

import static java.util.Objects.requireNonNull;

import java.lang.ref.WeakReference;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import javax.management.JMException;
import javax.management.MBeanInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.modelmbean.ModelMBean;
import org.apache.camel.CamelContext;
import org.apache.camel.api.management.ManagedInstance;
import org.apache.camel.api.management.NotificationSenderAware;
import org.apache.camel.spring.spi.SpringManagementMBeanAssembler;
import org.jspecify.annotations.Nullable;

/**
 * Makes each of Camel's MBeans only while somebody uses it. Each holds its own copy of its class's description, which
 * for a pipeline's 200 MBeans comes to nearly 3 MB.
 */
final class LazyMBeans extends SpringManagementMBeanAssembler {
    private final Map<List<Class<?>>, MBeanInfo> descriptions = new ConcurrentHashMap<>();

    LazyMBeans(CamelContext camel) {
        super(camel);
    }

    @Override
    public @Nullable ModelMBean assemble(MBeanServer server, Object managed, ObjectName name) throws JMException {
        // Its listeners would be lost with it.
        if (managed instanceof NotificationSenderAware) {
            return super.assemble(server, managed, name);
        }
        Object instance = managed instanceof ManagedInstance wrapper ? wrapper.getInstance() : null;
        List<Class<?>> kind = List.of(
                managed.getClass(),
                Objects.requireNonNullElse(instance, managed).getClass());
        if (!descriptions.containsKey(kind)) {
            ModelMBean first = super.assemble(server, managed, name);
            if (first == null) {
                return null;
            }
            descriptions.put(kind, first.getMBeanInfo());
        }
        return (ModelMBean) Proxy.newProxyInstance(
                LazyMBeans.class.getClassLoader(),
                new Class<?>[] {ModelMBean.class},
                new OnDemand(server, managed, name, requireNonNull(descriptions.get(kind))));
    }

    private final class OnDemand implements InvocationHandler {
        private final MBeanServer server;
        private final Object managed;
        private final ObjectName name;
        private final MBeanInfo description;
        private volatile WeakReference<@Nullable ModelMBean> made = new WeakReference<>(null);

        OnDemand(MBeanServer server, Object managed, ObjectName name, MBeanInfo description) {
            this.server = server;
            this.managed = managed;
            this.name = name;
            this.description = description;
        }

        @Override
        public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
            if (method.getName().equals("getMBeanInfo")) {
                return description;
            }
            try {
                return method.invoke(method.getDeclaringClass() == Object.class ? this : bean(), arguments);
            } catch (InvocationTargetException e) {
                throw e.getTargetException();
            }
        }

        private ModelMBean bean() throws JMException {
            ModelMBean bean = made.get();
            if (bean == null) {
                bean = LazyMBeans.super.assemble(server, managed, name);
                made = new WeakReference<>(bean);
            }
            return bean;
        }
    }
}
