package dev.camelia.source.magento.product;

/** How a product relates to its children. */
public enum Type {
    /** Simple, virtual, downloadable, and any type that a module adds. */
    SINGLE,
    CONFIGURABLE,
    GROUPED,
    BUNDLE;

    static Type of(String typeId) {
        return switch (typeId) {
            case "configurable" -> CONFIGURABLE;
            case "grouped" -> GROUPED;
            case "bundle" -> BUNDLE;
            default -> SINGLE;
        };
    }
}
