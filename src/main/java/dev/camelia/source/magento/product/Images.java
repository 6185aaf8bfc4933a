package dev.camelia.source.magento.product;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Text;
import dev.camelia.source.magento.shop.Attribute;
import dev.camelia.source.magento.shop.Config;
import dev.camelia.source.magento.shop.Entity;
import dev.camelia.source.magento.shop.Shop;
import dev.camelia.source.magento.shop.StoreView;
import dev.camelia.source.magento.shop.Values;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.springframework.util.DigestUtils;

/** The image addresses of one store view. */
public final class Images {
    public static final List<String> ATTRIBUTES = List.of("image", "small_image", "thumbnail");

    private static final String TYPE = "algoliasearch_images/image/type";

    /** One use of an image: the attribute that it comes from, and what goes before and after that value. */
    private record Role(Attribute attribute, String before, String after, String placeholder) {}

    private final StoreView store;
    private final ImageSettings settings;
    private final Attribute base;
    private final Role image;
    private final Role thumbnail;

    static Map<Integer, Images> byStore(Shop shop, ImageSettings settings) {
        return shop.stores().stream()
                .collect(Collectors.toMap(StoreView::id, store -> new Images(shop.products(), store, settings)));
    }

    private Images(Entity products, StoreView store, ImageSettings settings) {
        this.store = store;
        this.settings = settings;
        Config config = store.config();
        base = products.require("image");
        String type = switch (config.text(TYPE)) {
            case "image", "product_base_image" -> "image";
            case "small_image", "product_small_image" -> "small_image";
            case "thumbnail", "product_thumbnail_image" -> "thumbnail";
            default ->
                throw config.malformed(TYPE, "is " + Text.quote(config.text(TYPE)) + ", not one of " + ATTRIBUTES);
        };
        image = role(
                products.require(type),
                config.number("algoliasearch_images/image/width"),
                config.number("algoliasearch_images/image/height"),
                settings.imageHash());
        thumbnail = role(
                products.require("thumbnail"),
                settings.thumbnailSize(),
                settings.thumbnailSize(),
                settings.thumbnailHash());
    }

    private Role role(Attribute attribute, int width, int height, Optional<String> hash) {
        Config config = store.config();
        String type = attribute.code();
        String folder = store.urls().media() + "catalog/product";
        String uploaded = config.text("catalog/placeholder/" + type + "_placeholder");
        String placeholder = uploaded.isEmpty()
                ? store.urls().statics() + "frontend/" + settings.theme() + "/" + config.text("general/locale/code")
                        + "/Magento_Catalog/images/product/placeholder/" + type + ".jpg"
                : folder + "/placeholder/" + uploaded;
        if (config.text("web/url/catalog_media_url_format").equals("image_optimization_parameters")) {
            String query = "?width=" + width + "&height=" + height + "&store=" + store.code() + "&image-type=" + type;
            return new Role(attribute, folder, query, placeholder);
        }
        String recipe = "h:" + height + "_w:" + width + "_rgb255,255,255_r:empty_q:"
                + config.number("system/upload_configuration/jpeg_quality")
                + "_proportional_frame_transparency_doconstrainonly";
        String cache = hash.or(() -> settings.resized()
                        ? Optional.of(DigestUtils.md5DigestAsHex(recipe.getBytes(UTF_8)))
                        : Optional.empty())
                .map(name -> "/cache/" + name)
                .orElse("");
        return new Role(attribute, folder + cache, "", placeholder);
    }

    /** Whether the product would look to its children for an image. */
    boolean lacksAny(Values product) {
        return file(product, image.attribute).isEmpty()
                || file(product, thumbnail.attribute).isEmpty();
    }

    /** @param variants a configurable product's children, which lend it an image */
    void write(ObjectNode record, Values product, Optional<List<Values>> variants) {
        record.put("thumbnail_url", url(thumbnail, product, variants));
        record.put("image_url", url(image, product, variants));
    }

    private String url(Role role, Values product, Optional<List<Values>> variants) {
        Optional<String> file = file(product, role.attribute);
        if (file.isEmpty() && variants.isPresent()) {
            file = variants.get().stream()
                    .flatMap(child -> file(child, role.attribute).stream())
                    .findFirst()
                    .or(() -> file(product, base));
        }
        return file.map(name -> url(role, name)).orElseGet(() -> store.urls().image(role.placeholder));
    }

    /** A child's own image, at the size of the record's. */
    Optional<String> of(Values child) {
        return file(child, image.attribute).or(() -> file(child, base)).map(name -> url(image, name));
    }

    String original(String file) {
        return store.urls().image(store.urls().media() + "catalog/product" + rooted(file));
    }

    private String url(Role role, String file) {
        return store.urls().image(role.before + rooted(file) + role.after);
    }

    private static String rooted(String file) {
        return file.startsWith("/") ? file : "/" + file;
    }

    private Optional<String> file(Values product, Attribute attribute) {
        return product.get(attribute, store.id()).filter(value -> !value.equals("no_selection"));
    }
}
