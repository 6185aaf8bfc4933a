<?xml version="1.0" encoding="UTF-8"?>
<!--
    The platform's own export steps, with no cartridge. Put in your site and catalog ids, import this file in
    Business Manager (Administration > Operations > Import & Export), and give each job a schedule. See sfcc.md.
-->
<jobs xmlns="http://www.demandware.com/xml/impex/jobs/2015-07-01">
    <job job-id="CameliaCatalogDelta" priority="0">
        <description>Writes catalog changes to Impex/src/platform/outbox/algolia/productDeltaExport. Run it every few minutes.</description>
        <parameters/>
        <flow>
            <context site-id="MySite"/>
            <step step-id="exportCatalogChanges" type="CatalogDeltaExport" enforce-restart="false">
                <description>List the storefront catalog and every master catalog that it draws on.</description>
                <parameters>
                    <parameter name="CatalogIDs">my-storefront-catalog, my-master-catalog</parameter>
                    <parameter name="Consumers">algolia</parameter>
                    <parameter name="ExportFile">productDeltaExport</parameter>
                    <parameter name="MasterProductExport">true</parameter>
                </parameters>
            </step>
        </flow>
        <rules/>
        <triggers/>
    </job>

    <job job-id="CameliaFullExport" priority="0">
        <description>Writes a site archive to Impex/src/instance/camelia.zip. Run it every night.</description>
        <parameters/>
        <flow>
            <context site-id="Sites"/>
            <step step-id="exportSite" type="SiteExport" enforce-restart="false">
                <description>Catalogs, prices, stock, content, attribute types and the site's preferences. No images.</description>
                <parameters>
                    <parameter name="ExportFile">camelia</parameter>
                    <parameter name="OverwriteExportFile">true</parameter>
                    <parameter name="DataUnits">{
                        "catalogs": {"all": true},
                        "price_books": {"all": true},
                        "inventory_lists": {"all": true},
                        "libraries": {"all": true},
                        "global_data": {"system_type_definitions": true},
                        "sites": {"MySite": {"site_descriptor": true, "site_preferences": true, "stores": true, "content": true}}
                    }</parameter>
                </parameters>
            </step>
        </flow>
        <rules/>
        <triggers/>
    </job>
</jobs>
