package dev.camelia.console;

import dev.camelia.console.access.Access;
import dev.camelia.console.hawtio.Hawtio;
import org.springframework.context.annotation.Import;
import org.springframework.web.servlet.config.annotation.ResourceHandlerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** The console's parts. Its templates and assets are in the resource folder {@code console}. */
@Import({
    Access.class,
    Hawtio.class,
    Pipelines.class,
    Frame.class,
    OverviewPages.class,
    RunPages.class,
    HeldPages.class,
    ProductPage.class,
    Buttons.class,
    SignInPage.class
})
public class Console implements WebMvcConfigurer {
    @Override
    public void addResourceHandlers(ResourceHandlerRegistry registry) {
        registry.addResourceHandler("/assets/**")
                .addResourceLocations("classpath:/console/assets/")
                .setCacheControl(org.springframework.http.CacheControl.noCache());
    }
}
