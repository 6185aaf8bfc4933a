package dev.camelia.source.magento.shop;

/**
 * An attribute of products or categories. Ids and storage differ between shops.
 *
 * @param backend the suffix of its value table, or {@code static} for a column of the entity table
 * @param input how the admin edits it, such as {@code select}
 * @param sourceModel the PHP class that names its options, or empty
 * @param inListing whether Magento loads it on the children of a product
 */
public record Attribute(int id, String code, String backend, String input, String sourceModel, boolean inListing) {
    public boolean isStatic() {
        return backend.equals("static");
    }

    public boolean hasOptions() {
        return input.equals("select") || input.equals("multiselect") || (input.equals("boolean") && isYesNo());
    }

    public boolean isYesNo() {
        return sourceModel.endsWith("\\Boolean") || sourceModel.endsWith("\\Yesno");
    }

    /** Whether only PHP code knows the labels of its options. */
    public boolean hasLabelsInCode() {
        return hasOptions() && !sourceModel.isEmpty() && !sourceModel.endsWith("\\Table");
    }
}
