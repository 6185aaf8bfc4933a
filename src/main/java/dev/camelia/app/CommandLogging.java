package dev.camelia.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.LayoutBase;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.spi.ContextAwareBase;
import dev.camelia.model.Troubles;

/** A command logs warnings alone, plainly. This is code because reading XML would slow every start. */
public final class CommandLogging extends ContextAwareBase implements Configurator {
    // PostgreSQL's driver logs a URL that it cannot parse, password and all.
    private static final java.util.logging.Logger DRIVER = java.util.logging.Logger.getLogger("org.postgresql");

    @Override
    public ExecutionStatus configure(LoggerContext logs) {
        LayoutWrappingEncoder<ILoggingEvent> encoder = new LayoutWrappingEncoder<>();
        encoder.setContext(logs);
        encoder.setCharset(UTF_8);
        encoder.setLayout(new LayoutBase<>() {
            @Override
            public String doLayout(ILoggingEvent event) {
                return event.getFormattedMessage() + "\n" + ThrowableProxyUtil.asString(event.getThrowableProxy());
            }
        });
        ConsoleAppender<ILoggingEvent> console = new ConsoleAppender<>();
        console.setContext(logs);
        console.setTarget("System.err");
        console.setEncoder(encoder);
        console.start();
        logs.getLogger("ROOT").setLevel(Level.ERROR);
        logs.getLogger("ROOT").addAppender(console);
        logs.getLogger("com.azure").setLevel(Level.OFF);
        logs.getLogger("dev.camelia").setLevel(Level.toLevel(System.getProperty("camelia.log"), Level.WARN));
        // A command tells what is wrong with a run itself, once, whichever process carries the run out.
        logs.getLogger(Troubles.class).setLevel(Level.toLevel(System.getProperty("camelia.log"), Level.ERROR));
        DRIVER.setLevel(java.util.logging.Level.OFF);
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }
}
