package dev.camelia.testing;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import okhttp3.Credentials;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.Wrapper;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.core.StandardContext;
import org.apache.catalina.servlets.WebdavServlet;
import org.apache.catalina.startup.Tomcat;
import org.apache.catalina.webresources.StandardRoot;

/** A folder behind Tomcat's read-only WebDAV servlet, which takes a password or a token from {@code /token}. */
public final class WebDavDrop extends DiskDrop {
    private final Tomcat tomcat = new Tomcat();
    private final AtomicInteger tokenNumber = new AtomicInteger();

    public WebDavDrop(Path folder) throws LifecycleException {
        super(folder);
        tomcat.setSilent(true);
        tomcat.setBaseDir(Path.of("target", "tomcat").toAbsolutePath().toString());
        Connector connector = tomcat.getConnector();
        connector.setPort(0);
        connector.setProperty("address", "127.0.0.1");
        StandardContext context =
                (StandardContext) tomcat.addContext("", folder.getParent().toString());
        context.setClearReferencesThreadLocals(false);
        context.setClearReferencesRmiTargets(false);
        StandardRoot files = new StandardRoot(context);
        files.setCachingAllowed(false);
        context.setResources(files);
        Wrapper servlet = Tomcat.addServlet(context, "webdav", new Guarded());
        servlet.addInitParameter("listings", "true");
        servlet.addInitParameter("serveSubpathOnly", "false");
        context.addServletMapping("/*", "webdav");
        tomcat.start();
    }

    private final class Guarded extends WebdavServlet {
        @Override
        protected void service(HttpServletRequest request, HttpServletResponse response)
                throws ServletException, IOException {
            String offered = String.valueOf(request.getHeader("Authorization"));
            boolean password = offered.equals(Credentials.basic("shop", PASSWORD));
            if (password
                    && request.getRequestURI().equals("/token")
                    && "client_credentials".equals(request.getParameter("grant_type"))) {
                response.getWriter().write("{\"access_token\":\"t" + tokenNumber.get() + "\",\"expires_in\":1799}");
            } else if (password || offered.equals("Bearer t" + tokenNumber.get())) {
                super.service(request, response);
                downloads.addAndGet(request.getMethod().equals("GET") && response.getStatus() == 200 ? 1 : 0);
            } else {
                response.setStatus(401);
            }
        }
    }

    private String server() {
        return "http://127.0.0.1:" + tomcat.getConnector().getLocalPort() + "/";
    }

    @Override
    public String place() {
        return place("");
    }

    /** @param below a file, or a folder with a slash at its end */
    public String place(String below) {
        return "{url: '%s%s/%s', user: shop, password: %s}".formatted(server(), folder.getFileName(), below, PASSWORD);
    }

    public String placeWithOAuth(String below) {
        return "{url: '%s%s/%s', oauth: {token-url: '%stoken', client-id: shop, client-secret: %s}}"
                .formatted(server(), folder.getFileName(), below, server(), PASSWORD);
    }

    public void expireTokens() {
        tokenNumber.incrementAndGet();
    }

    @Override
    public void close() {
        try {
            tomcat.stop();
            tomcat.destroy();
        } catch (LifecycleException e) {
            throw new IllegalStateException(e);
        }
    }
}
