package dev.camelia.shape;

import static dev.camelia.shape.Shapes.assertShapes;
import static dev.camelia.shape.Shapes.held;
import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.model.Shaper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FieldMappingTest {
    @Test
    void noShapingIsNoWork() {
        assertThat(Shapes.shaper("")).isSameAs(Shaper.NONE);
        assertThat(Shapes.shaper("number-format: 1.299,00")).isSameAs(Shaper.NONE);
    }

    @Test
    void renamesAndPassesTheRestThrough() {
        assertShapes(
                "fields: {name: Title, note: Note, gone: Absent}",
                "{Title: 'x', Note: '', sku: '00420'}",
                "{name: 'x', note: '', sku: '00420'}");
        assertShapes("fields: {a: b, b: a}", "{a: 1, b: 2}", "{a: 2, b: 1}");
        assertShapes("fields: {sku: objectID, b: {from: a, copy: true}}", "{a: 1}", "{sku: '1', a: 1, b: 1}");
        assertShapes("fields: {objectID: ean}", "{ean: 400}", "{objectID: '400'}");
    }

    @Test
    void htmlBecomesTextInEveryFieldThatAsksAndNoOther() {
        String html = "'Crème &amp; <b>thé</b>'";
        assertShapes(
                "fields: {title: {type: html-text}, body: {type: html-text}, raw: {type: text}}",
                "{title: %s, body: %s, raw: %s}".formatted(html, html, html),
                "{title: 'Crème & thé', body: 'Crème & thé', raw: %s}".formatted(html));
        assertThat(
                        Html.text(
                                "<style>p{}</style><p>a</p><ul><li>b&nbsp;c<li>1 < 2<br>&amp;lt;</ul><script>x()</script><!-- y -->"))
                .isEqualTo("a b c 1 < 2 &lt;");
    }

    @Test
    void nestsAndUnnests() {
        assertShapes(
                "fields: {price.eur: {from: price, type: number}, price.usd: USD, w: size.w, size.d: depth}",
                "{price: '5', USD: 6, size: {w: 1, h: 2}, depth: 3}",
                "{price: {eur: 5, usd: 6}, w: 1, size: {h: 2, d: 3}}");
        assertThat(held("fields: {price.usd: USD}", "{price: 5, USD: 6}")).contains("price is a single value");
    }

    @Test
    void namesMayHoldDotsAndDifferInCase() {
        assertShapes(
                "fields: {No. of items: {type: number}, a.b: {type: number}, size: Size (meta.size), price: {type: number}}",
                "{'No. of items': '2', 'a.b': '3', 'SIZE (META.SIZE)': 'M', PRICE: '4'}",
                "{'No. of items': 2, 'a.b': 3, size: 'M', price: 4}");
    }

    @Test
    void mapsInsideListsAndGathersFromThem() {
        assertShapes(
                "fields: {variants.price: {from: variants.Variant Price, type: number}, colours: variants.colour}",
                "{variants: [{'Variant Price': '1.50', colour: 'red'}, {'Variant Price': '', colour: 'red'}, {colour: 'blue'}]}",
                "{variants: [{price: 1.50, colour: 'red'}, {colour: 'red'}, {colour: 'blue'}], colours: ['red', 'blue']}");
    }

    @Test
    void aBlankIsNoValueAndNeverZero() {
        assertShapes(
                "fields: {a: {type: number}, b: {type: number, empty: n/a, default: 0}, c: {type: date}, d: {default: x}, p: {from: [sale, list], type: number}}",
                "{a: ' ', b: 'N/A', c: '0000-00-00 00:00:00', sale: '', list: '9'}",
                "{b: 0, d: 'x', p: 9}");
        assertThat(held("fields: {price: {type: number, required: true}}", "{price: ''}"))
                .contains("in price, there is no value");
    }

    @Test
    void readsListsBooleansAndJson() {
        assertShapes(
                "fields: {a: {type: list}, b: {type: number, separator: '|'}, c: {type: list}, d: {type: list, from: [x, y]}}",
                "{a: 'x, y,,z', b: '1|2,5', c: ['a, b'], x: 'p,q', y: 'r'}",
                "{a: ['x', 'y', 'z'], b: [1, 2.5], c: ['a, b'], d: ['p', 'q', 'r']}");
        assertShapes(
                "fields: {a: {type: boolean}, b: {type: json}, c: {type: text}}",
                "{a: ['TRUE', 'n', 1, false], b: '[1]', c: 7.10}",
                "{a: [true, false, true, false], b: [1], c: '7.10'}");
        assertThat(held("fields: {a: {type: boolean}}", "{a: 'maybe'}"))
                .startsWith("record \"1\": in a, \"maybe\" is neither true nor false.");
        assertThat(held("fields: {a: {type: json}}", "{a: '1 2'}")).contains("is not JSON");
    }

    @Test
    void buildsHierarchicalFacets() {
        assertShapes(
                "fields: {c: {type: hierarchy}}",
                "{c: 'a>b > c'}",
                "{c: {lvl0: 'a', lvl1: 'a > b', lvl2: 'a > b > c'}}");
        assertShapes(
                "fields: {c: {type: hierarchy, separator: ',', level-separator: /}}",
                "{c: '/a/b,a/c'}",
                "{c: {lvl0: 'a', lvl1: ['a > b', 'a > c']}}");
        assertShapes(
                "fields: {c: {type: hierarchy, from: [x, y, z]}}",
                "{x: 'a', y: 'b', z: ''}",
                "{c: {lvl0: 'a', lvl1: 'a > b'}}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'48.856,-2.35'",
                "'48,856; -2,35'",
                "'48.856 -2.35'",
                "{latitude: '48.856', lon: -2.35}",
                "{type: 'Point', coordinates: [-2.35, 48.856]}"
            })
    void readsPoints(String point) {
        assertShapes(
                "fields: {_geoloc: {type: geo, from: p}}",
                "{p: " + point + "}",
                "{_geoloc: {lat: 48.856, lng: -2.35}}");
    }

    @Test
    void holdsHalfAndImpossiblePoints() {
        String pair = "fields: {_geoloc: {type: geo, from: [a, b]}}";
        assertShapes(pair, "{a: '1,5', b: 2}", "{_geoloc: {lat: 1.5, lng: 2}}");
        assertShapes(pair, "{a: '', b: ''}", "{}");
        assertThat(held(pair, "{a: '1', b: ''}")).contains("not a longitude");
        assertThat(held(pair, "{a: '120', b: '1'}")).contains("not a latitude");
        assertThat(held("fields: {p: {type: geo}}", "{p: '48,85'}")).contains("not a point");
        assertThat(held("fields: {p: {type: geo}}", "{p: [2.35, 48.85]}")).contains("not a point");
    }

    @Test
    void dropsButNeverTheId() {
        assertShapes(
                "drop: [cost, v.cost, 'Google *', objectID]",
                "{COST: 1, v: [{cost: 1, a: 2}], 'Google / Age': 1, b: 2}",
                "{v: [{a: 2}], b: 2}");
        assertShapes("only: [a, 'p*']", "{a: 1, b: 2, price: 3}", "{a: 1, price: 3}");
    }

    @Test
    void aKindAddsToWhatAllGetAndInheritsFormats() {
        assertShapes(
                "number-format: 1.299,00\nfields: {b: a}\nkinds: {products: {fields: {b: {type: number}}}, pages: {drop: b}}",
                "{a: '1.299'}",
                "{b: 1299}");
    }
}
