package dev.camelia.storefront;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.camelia.model.Json;
import jakarta.servlet.http.HttpServletRequest;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.http.CacheControl;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** All that a browser fetches. Addresses in it are relative, so it works under any proxy's prefix. */
@RestController
@RequestMapping("/storefront/{pipeline}")
public final class PageEndpoint {
    private final Storefronts storefronts;
    private final Map<String, Asset> assets = new ConcurrentHashMap<>();

    public PageEndpoint(Storefronts storefronts) {
        this.storefronts = storefronts;
    }

    @GetMapping
    public ResponseEntity<String> withoutSlash(@PathVariable String pipeline, HttpServletRequest request) {
        String query = request.getQueryString() == null ? "" : "?" + request.getQueryString();
        return ResponseEntity.status(302)
                .header("Location", storefronts.named(pipeline).pipeline().name() + "/" + query)
                .build();
    }

    @GetMapping("/")
    public ResponseEntity<String> search(@PathVariable String pipeline, @RequestParam Map<String, String> asked) {
        return page(pipeline, asked, "./");
    }

    @GetMapping("/pages/{*path}")
    public ResponseEntity<String> landing(
            @PathVariable String pipeline, @PathVariable String path, @RequestParam Map<String, String> asked) {
        Map<String, String> all = new HashMap<>(asked);
        all.put("landing", path.replaceAll("^/|/$", ""));
        return page(pipeline, all, "../".repeat((int)
                        path.chars().filter(c -> c == '/').count()));
    }

    private ResponseEntity<String> page(String pipeline, Map<String, String> asked, String home) {
        Storefront storefront = storefronts.named(pipeline);
        Visit visit = storefront.visit(asked);
        return answer(200, "text/html")
                .header("Content-Security-Policy", Page.policy(visit))
                .body(Page.html(storefront.title(), visit, asked, home));
    }

    @GetMapping("/config.js")
    public ResponseEntity<String> script(@PathVariable String pipeline, @RequestParam Map<String, String> asked)
            throws JsonProcessingException {
        return answer(200, "text/javascript").body("window.algoliaConfig = " + config(pipeline, asked) + ";\n");
    }

    @GetMapping("/config.json")
    public ResponseEntity<String> json(@PathVariable String pipeline, @RequestParam Map<String, String> asked)
            throws JsonProcessingException {
        return answer(200, "application/json").body(config(pipeline, asked));
    }

    /** Safe even when a shop pastes it into a page, whatever that page's encoding. */
    private String config(String pipeline, Map<String, String> asked) throws JsonProcessingException {
        Storefront storefront = storefronts.named(pipeline);
        return Json.MAPPER
                .writer()
                .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                .writeValueAsString(storefront.config(storefront.visit(asked)))
                .replace("<", "\\u003c");
    }

    @GetMapping("/{name:search\\.js|search\\.css|licenses\\.txt}")
    public ResponseEntity<byte[]> asset(
            @PathVariable String pipeline,
            @PathVariable String name,
            @RequestHeader(name = "Accept-Encoding", defaultValue = "") String encodings) {
        storefronts.named(pipeline);
        return assets.computeIfAbsent(name, Asset::load).answer(encodings.contains("gzip"));
    }

    @ExceptionHandler
    ResponseEntity<String> reject(Rejection rejection) {
        return answer(rejection.status, "text/plain").body(rejection.getMessage() + "\n");
    }

    // Any site may read these: no cookie decides what they say.
    private static ResponseEntity.BodyBuilder answer(int status, String type) {
        return ResponseEntity.status(status)
                .contentType(new MediaType(MediaType.valueOf(type), UTF_8))
                .cacheControl(CacheControl.noStore())
                .header("Access-Control-Allow-Origin", "*");
    }
}
