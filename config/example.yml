# yaml-language-server: $schema=camelia.schema.json
# An example that indexes sample/teas.csv. docs/configuration.md describes every key.
# See its records, with no account:  ./camelia preview teas --out target/preview --config config/example.yml
# Paths are relative to this file.

state: ../state                      # what Camelia has sent; keep this folder

algolia:
  app-id: ${ALGOLIA_APP_ID}
  api-key: ${ALGOLIA_API_KEY}
  # For ./camelia local, whose app-id is local and whose api-key is local-admin-key:
  # url: http://127.0.0.1:8181

pipelines:
  teas:                              # also the name of the index, unless index: gives another
    source:
      type: feed
      snapshots: sample              # the newest file here is the whole catalog
      # deltas: ../drop/changes      # files of changes, in name order
      id: SKU                        # becomes the objectID, leading zeros and all

    # Values from CSV are text until they get a type. Other fields pass through. See docs/shaping.md.
    fields:
      name: Name
      description: {from: Description, type: html-text}
      price: {from: Price, type: number}
      categories: {from: Category, type: hierarchy}
      tags: {from: Tags, type: list, separator: "|"}
      inStock: {from: In stock, type: boolean}
      added: {from: Added, type: date}
    number-format: 1,299.00          # or 1.299,00
    filter: .Status == "active"      # a jq expression
    drop: [Cost, Status]             # whoever has a search key can read a record

    settings:                        # under Algolia's own names
      searchableAttributes: [name, tags, description]
      attributesForFaceting: [categories.lvl0, categories.lvl1, tags, inStock]
    sorts:                           # a replica each
      - {attribute: price, direction: asc}
    # max-record-bytes: 10000        # on Algolia's free plan
