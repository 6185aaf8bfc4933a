-- A small shop of our own in Magento's layout, with only the columns that Camelia reads.
-- LINK, PAGE and BLOCK stand for the id columns, or for row_id under Adobe Commerce, where VERSIONS adds its columns.
-- Two websites with a store view each: "default" (1) and "fr" (2).
CREATE TABLE core_config_data (scope VARCHAR(8), scope_id INT, path VARCHAR(255), value TEXT, PRIMARY KEY (scope, scope_id, path));
CREATE TABLE store (store_id INT PRIMARY KEY, code VARCHAR(32), website_id INT, group_id INT, is_active INT);
CREATE TABLE store_group (group_id INT PRIMARY KEY, root_category_id INT);
CREATE TABLE store_website (website_id INT PRIMARY KEY, code VARCHAR(32));
CREATE TABLE eav_entity_type (entity_type_id INT PRIMARY KEY, entity_type_code VARCHAR(50));
CREATE TABLE eav_attribute (attribute_id INT PRIMARY KEY, entity_type_id INT, attribute_code VARCHAR(255), backend_type VARCHAR(8),
  frontend_input VARCHAR(50), source_model VARCHAR(255));
CREATE TABLE catalog_eav_attribute (attribute_id INT PRIMARY KEY, used_in_product_listing INT);
CREATE TABLE eav_attribute_option (option_id INT PRIMARY KEY, attribute_id INT, sort_order INT);
CREATE TABLE eav_attribute_option_value (value_id INT AUTO_INCREMENT PRIMARY KEY, option_id INT, store_id INT, value VARCHAR(255),
  UNIQUE (option_id, store_id));
CREATE TABLE catalog_product_entity (entity_id INT NOT NULL, type_id VARCHAR(32), sku VARCHAR(64), required_options INT DEFAULT 0,
  created_at TIMESTAMP NOT NULL DEFAULT '2024-03-01 08:00:00', VERSIONS PRIMARY KEY (LINK), KEY (entity_id), KEY (sku));
CREATE TABLE catalog_category_entity (entity_id INT NOT NULL, path VARCHAR(255), VERSIONS PRIMARY KEY (LINK), KEY (entity_id));
CREATE TABLE catalog_product_entity_int (value_id INT AUTO_INCREMENT INVISIBLE UNIQUE, LINK INT, attribute_id INT, store_id INT, value INT,
  PRIMARY KEY (LINK, attribute_id, store_id), FOREIGN KEY (LINK) REFERENCES catalog_product_entity (LINK) ON DELETE CASCADE);
CREATE TABLE catalog_product_entity_varchar (LINK INT, attribute_id INT, store_id INT, value VARCHAR(255),
  PRIMARY KEY (LINK, attribute_id, store_id), FOREIGN KEY (LINK) REFERENCES catalog_product_entity (LINK) ON DELETE CASCADE);
CREATE TABLE catalog_product_entity_text (LINK INT, attribute_id INT, store_id INT, value MEDIUMTEXT,
  PRIMARY KEY (LINK, attribute_id, store_id), FOREIGN KEY (LINK) REFERENCES catalog_product_entity (LINK) ON DELETE CASCADE);
CREATE TABLE catalog_product_entity_decimal (LINK INT, attribute_id INT, store_id INT, value DECIMAL(20,6),
  PRIMARY KEY (LINK, attribute_id, store_id), FOREIGN KEY (LINK) REFERENCES catalog_product_entity (LINK) ON DELETE CASCADE);
CREATE TABLE catalog_product_entity_datetime (LINK INT, attribute_id INT, store_id INT, value DATETIME,
  PRIMARY KEY (LINK, attribute_id, store_id), FOREIGN KEY (LINK) REFERENCES catalog_product_entity (LINK) ON DELETE CASCADE);
CREATE TABLE catalog_category_entity_int (LINK INT, attribute_id INT, store_id INT, value INT,
  PRIMARY KEY (LINK, attribute_id, store_id), FOREIGN KEY (LINK) REFERENCES catalog_category_entity (LINK) ON DELETE CASCADE);
CREATE TABLE catalog_category_entity_varchar (LINK INT, attribute_id INT, store_id INT, value VARCHAR(255),
  PRIMARY KEY (LINK, attribute_id, store_id), FOREIGN KEY (LINK) REFERENCES catalog_category_entity (LINK) ON DELETE CASCADE);
CREATE TABLE catalog_category_entity_text (LINK INT, attribute_id INT, store_id INT, value MEDIUMTEXT,
  PRIMARY KEY (LINK, attribute_id, store_id), FOREIGN KEY (LINK) REFERENCES catalog_category_entity (LINK) ON DELETE CASCADE);
CREATE TABLE catalog_product_website (product_id INT, website_id INT, PRIMARY KEY (product_id, website_id));
CREATE TABLE catalog_category_product (category_id INT, product_id INT, PRIMARY KEY (category_id, product_id), KEY (product_id));
CREATE TABLE catalog_product_super_link (parent_id INT, product_id INT, PRIMARY KEY (parent_id, product_id), KEY (product_id));
CREATE TABLE catalog_product_super_attribute (product_id INT, attribute_id INT);
CREATE TABLE catalog_product_link (product_id INT, linked_product_id INT, link_type_id INT);
CREATE TABLE catalog_product_bundle_option (option_id INT PRIMARY KEY, parent_id INT, required INT, position INT, type VARCHAR(255));
CREATE TABLE catalog_product_bundle_selection (selection_id INT PRIMARY KEY, option_id INT, parent_product_id INT, product_id INT,
  is_default INT, position INT DEFAULT 0, selection_qty DECIMAL(12,4) DEFAULT 1, selection_price_type INT DEFAULT 0,
  selection_price_value DECIMAL(12,4) DEFAULT 0);
CREATE TABLE catalog_product_bundle_selection_price (selection_id INT, website_id INT, parent_product_id INT, selection_price_type INT,
  selection_price_value DECIMAL(12,4));
CREATE TABLE catalog_product_entity_tier_price (LINK INT, all_groups INT, customer_group_id INT, website_id INT, qty DECIMAL(12,4),
  value DECIMAL(20,6), percentage_value DECIMAL(5,2));
CREATE TABLE catalog_product_entity_media_gallery (value_id INT PRIMARY KEY, value VARCHAR(255), disabled INT);
CREATE TABLE catalog_product_entity_media_gallery_value_to_entity (value_id INT, LINK INT);
CREATE TABLE catalog_product_entity_media_gallery_value (record_id INT PRIMARY KEY, value_id INT, LINK INT, store_id INT, position INT, disabled INT);
CREATE TABLE catalog_product_index_price (entity_id INT, customer_group_id INT, website_id INT, min_price DECIMAL(20,6),
  max_price DECIMAL(20,6), PRIMARY KEY (entity_id, customer_group_id, website_id));
CREATE TABLE catalogrule_product_price (rule_date DATE, website_id INT, customer_group_id INT, product_id INT, rule_price DECIMAL(20,6),
  PRIMARY KEY (product_id, rule_date, website_id, customer_group_id));
CREATE TABLE cataloginventory_stock_item (product_id INT PRIMARY KEY, stock_id INT DEFAULT 1, qty DECIMAL(12,4) DEFAULT 10,
  is_in_stock SMALLINT DEFAULT 1, manage_stock SMALLINT DEFAULT 1, use_config_manage_stock SMALLINT DEFAULT 1, backorders SMALLINT DEFAULT 0,
  use_config_backorders SMALLINT DEFAULT 1, min_qty DECIMAL(12,4) DEFAULT 0, use_config_min_qty SMALLINT DEFAULT 1);
CREATE TABLE cataloginventory_stock_status (product_id INT PRIMARY KEY, stock_id INT DEFAULT 1, stock_status SMALLINT DEFAULT 1);
CREATE TABLE inventory_stock_sales_channel (type VARCHAR(64), code VARCHAR(64) PRIMARY KEY, stock_id INT);
CREATE TABLE inventory_source (source_code VARCHAR(255) PRIMARY KEY, enabled INT);
CREATE TABLE inventory_source_stock_link (stock_id INT, source_code VARCHAR(255));
CREATE TABLE inventory_source_item (source_item_id INT PRIMARY KEY, source_code VARCHAR(255), sku VARCHAR(64), quantity DECIMAL(12,4), status INT);
CREATE TABLE inventory_reservation (stock_id INT, sku VARCHAR(64), quantity DECIMAL(10,4));
CREATE TABLE url_rewrite (url_rewrite_id INT AUTO_INCREMENT PRIMARY KEY, entity_type VARCHAR(32), entity_id INT, store_id INT,
  request_path VARCHAR(255), redirect_type INT DEFAULT 0, is_autogenerated INT DEFAULT 1, KEY (entity_id));
CREATE TABLE catalog_url_rewrite_product_category (url_rewrite_id INT PRIMARY KEY);
CREATE TABLE review_entity_summary (entity_pk_value BIGINT, store_id INT, rating_summary INT, PRIMARY KEY (entity_pk_value, store_id));
CREATE TABLE sales_order_item (item_id INT AUTO_INCREMENT PRIMARY KEY, product_id INT, qty_ordered DECIMAL(12,4), row_total DECIMAL(20,4));
CREATE TABLE customer_group (customer_group_id INT PRIMARY KEY, tax_class_id INT);
CREATE TABLE customer_group_excluded_website (customer_group_id INT, website_id INT);
CREATE TABLE directory_currency_rate (currency_from CHAR(3), currency_to CHAR(3), rate DECIMAL(24,12));
CREATE TABLE tax_class (class_id INT PRIMARY KEY, class_name VARCHAR(255));
CREATE TABLE tax_calculation (tax_calculation_rate_id INT, tax_calculation_rule_id INT, customer_tax_class_id INT, product_tax_class_id INT);
CREATE TABLE tax_calculation_rule (tax_calculation_rule_id INT PRIMARY KEY, priority INT, calculate_subtotal INT);
CREATE TABLE tax_calculation_rate (tax_calculation_rate_id INT PRIMARY KEY, tax_country_id CHAR(2), tax_region_id INT, tax_postcode VARCHAR(21),
  rate DECIMAL(12,4), zip_is_range INT, zip_from INT, zip_to INT);
CREATE TABLE weee_tax (value_id INT PRIMARY KEY, entity_id INT, attribute_id INT, website_id INT, country CHAR(2), state INT, value DECIMAL(12,4));
CREATE TABLE cms_page (page_id INT NOT NULL, identifier VARCHAR(100), title VARCHAR(255), content MEDIUMTEXT, is_active INT, VERSIONS PRIMARY KEY (PAGE));
CREATE TABLE cms_page_store (PAGE INT, store_id INT);
CREATE TABLE cms_block (block_id INT NOT NULL, identifier VARCHAR(100), content MEDIUMTEXT, is_active INT, VERSIONS PRIMARY KEY (BLOCK));
CREATE TABLE cms_block_store (BLOCK INT, store_id INT);
CREATE TABLE search_query (query_id INT PRIMARY KEY, store_id INT, query_text VARCHAR(255), num_results INT, popularity INT,
  updated_at TIMESTAMP NOT NULL DEFAULT '2024-03-01 08:00:00');
CREATE TABLE indexer_state (indexer_id VARCHAR(255) PRIMARY KEY, status VARCHAR(16));
CREATE TABLE mview_state (view_id VARCHAR(255) PRIMARY KEY, mode VARCHAR(16), version_id INT);

INSERT INTO core_config_data VALUES
  ('default', 0, 'web/unsecure/base_url', 'https://shop.example/'),
  ('default', 0, 'currency/options/allow', 'USD'),
  ('default', 0, 'general/locale/timezone', 'America/Chicago'),
  ('websites', 2, 'web/unsecure/base_url', 'https://fr.example/');
INSERT INTO store VALUES
  (0, 'admin', 0, 0, 1), (1, 'default', 1, 1, 1), (2, 'fr', 2, 2, 1);
INSERT INTO store_group VALUES
  (0, 0), (1, 2), (2, 2);
INSERT INTO store_website VALUES
  (0, 'admin'), (1, 'base'), (2, 'france');
INSERT INTO eav_entity_type VALUES
  (3, 'catalog_category'), (4, 'catalog_product');
INSERT INTO eav_attribute VALUES
  (1, 3, 'name', 'varchar', 'text', NULL),
  (2, 3, 'is_active', 'int', 'select', 'Magento\\Eav\\Model\\Entity\\Attribute\\Source\\Boolean'),
  (3, 3, 'include_in_menu', 'int', 'select', 'Magento\\Eav\\Model\\Entity\\Attribute\\Source\\Boolean'),
  (4, 3, 'path', 'static', 'text', NULL),
  (5, 3, 'url_key', 'varchar', 'text', NULL),
  (6, 3, 'image', 'varchar', 'image', NULL),
  (7, 3, 'meta_title', 'varchar', 'text', NULL),
  (8, 3, 'meta_keywords', 'text', 'textarea', NULL),
  (9, 4, 'name', 'varchar', 'text', NULL),
  (10, 4, 'sku', 'static', 'text', NULL),
  (11, 4, 'required_options', 'static', 'text', NULL),
  (12, 4, 'created_at', 'static', 'date', NULL),
  (13, 4, 'status', 'int', 'select', NULL),
  (14, 4, 'visibility', 'int', 'select', NULL),
  (15, 4, 'url_key', 'varchar', 'text', NULL),
  (16, 4, 'description', 'text', 'textarea', NULL),
  (17, 4, 'price', 'decimal', 'price', NULL),
  (18, 4, 'special_price', 'decimal', 'price', NULL),
  (19, 4, 'special_from_date', 'datetime', 'date', NULL),
  (20, 4, 'special_to_date', 'datetime', 'date', NULL),
  (21, 4, 'tax_class_id', 'int', 'select', NULL),
  (22, 4, 'price_type', 'int', 'boolean', NULL),
  (23, 4, 'image', 'varchar', 'media_image', NULL),
  (24, 4, 'small_image', 'varchar', 'media_image', NULL),
  (25, 4, 'thumbnail', 'varchar', 'media_image', NULL),
  (26, 4, 'color', 'int', 'select', NULL),
  (27, 4, 'manufacturer', 'int', 'select', NULL),
  (28, 4, 'size', 'int', 'select', NULL),
  (29, 4, 'material', 'text', 'multiselect', NULL),
  (30, 4, 'waterproof', 'int', 'boolean', 'Magento\\Eav\\Model\\Entity\\Attribute\\Source\\Boolean'),
  (31, 4, 'part_no', 'varchar', 'text', NULL),
  (32, 4, 'country_of_manufacture', 'varchar', 'select', NULL);
INSERT INTO catalog_eav_attribute SELECT attribute_id, attribute_code IN ('name', 'price', 'color') FROM eav_attribute;
INSERT INTO eav_attribute_option VALUES
  (1, 26, 1), (2, 26, 2), (3, 26, 3), (4, 27, 1), (5, 28, 1), (6, 28, 2), (7, 29, 2), (8, 29, 1);
INSERT INTO eav_attribute_option_value (option_id, store_id, value) VALUES
  (1, 0, 'Red'), (2, 0, 'Blue'), (3, 0, 'Green'), (4, 0, 'Alpin'), (5, 0, '32'), (6, 0, '34'), (7, 0, 'Nylon'), (8, 0, 'Cotton');
INSERT INTO customer_group VALUES
  (0, 3), (1, 3), (2, 3);
INSERT INTO directory_currency_rate VALUES
  ('USD', 'EUR', 0.8);
INSERT INTO tax_class VALUES
  (2, 'Taxable Goods'), (3, 'Retail Customer');
INSERT INTO inventory_stock_sales_channel VALUES
  ('website', 'base', 1), ('website', 'france', 1);
INSERT INTO indexer_state VALUES
  ('catalog_product_price', 'valid'), ('cataloginventory_stock', 'valid'), ('inventory', 'valid');
