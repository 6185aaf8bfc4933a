package dev.camelia.source.magento;

class RandomEditsOnCommerceTest extends RandomEditsTest {
    @Override
    boolean isCommerce() {
        return true;
    }
}
