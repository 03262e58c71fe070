import gzip
from urllib.parse import quote

import pytest

from annexes.drafts import Draft
from annexes.fields import Nested
from annexes.operations import releasing
from annexes.reading.filters import filter_parameters
from annexes.schema.collections import COLLECTIONS
from annexes.schema.facets import facets
from annexes.store import documents
from annexes.writing import apply


def add_ships(*ships):
    apply([Draft("ships", {"nation": "no"} | ship) for ship in ships])


def test_every_collection_lists_and_details_its_stored_documents(api):
    stored, collections = documents.fetch_all(), api.read("")["collections"]
    assert collections
    for listed in collections:
        name, page = listed["name"], api.read(listed["url"], limit=1000)
        assert page["results"] == [
            document for reference, document in stored.items() if reference.startswith(f"{name}/")
        ]
        assert (page["count"], page["next"], page["previous"]) == (len(page["results"]), None, None)
        for document in page["results"][:1]:
            assert api.read(f"{name}/{document['key']}/") == document


def test_a_ships_document_keeps_the_contract(api):
    ship = api.read("ships/us-spruance/")
    entered = {
        "nation": "us",
        "type": "DD",
        "category": "combatant",
        "standard_tons": 5830,
        "light_tons": None,
    }
    entered |= {"speed_kts": 33, "propulsion": "COGAG", "crew": 296, "printed_damage_points": 144}
    mount = {
        "id": "m3",
        "line": "A(8)1 NATO Sea Sparrow w/8 RIM-7M //1 Mk91 D",
        "arcs": [["A"]],
        "barrels": 8,
    }
    mount |= {"loads": [{"count": 8, "weapon": "missiles/rim-7m"}], "director": {"count": 1, "key": "mk91"}}
    derived = {"displacement_tons": 5830, "displacement_basis": "standard", "computed_damage_points": 144}
    derived |= {
        "size_class": "medium",
        "radar_size": "large",
        "turn_deg": 30,
        "accel_kts": 5,
        "decel_kts": 10,
    }
    for expected, found in ((entered, ship), (mount, ship["mounts"][2]), (derived, ship["derived"])):
        assert {name: found[name] for name in expected} == expected
    assert {"count": 1, "sensor": "radars/sps-55"} in ship["sensors"]
    assert ship["derived"]["directors"] == [
        {"id": "D1", "name": "SPG-60", "mode": "A/S"},
        {"id": "D2", "name": "Mk91", "mode": "A/S"},
    ]
    assert ship["derived"]["basis"]["damage_points"] == "printed"


@pytest.mark.parametrize("collection", COLLECTIONS.values(), ids=lambda collection: collection.name)
def test_every_plain_field_has_a_filter(collection):
    assert {name for name, field in collection.fields.items() if not isinstance(field, Nested)} <= set(
        facets(collection)
    )


@pytest.mark.parametrize(
    ("query", "keys"),
    [
        ("nation=us&type=DD&damage_points__gte=140&size_class=medium", ["us-spruance"]),
        ("nation=Soviet Union", ["su-foxtrot"]),
        ("nation__in=us,ly", ["ly-osa-ii", "us-spruance"]),
        ("type=dd", ["us-spruance"]),
        ("name=OSA-II", ["ly-osa-ii"]),
        ("propulsion__contains=diesel", ["ly-osa-ii", "su-foxtrot"]),
        ("damage_points__lt=44", ["ly-osa-ii"]),
        ("damage_points__lte=44", ["ly-osa-ii", "su-foxtrot"]),
        ("speed_kts__gt=33", ["ly-osa-ii"]),
        ("submerged_tons__isnull=false", ["su-foxtrot"]),
        ("damage_modifiers=submarine", ["su-foxtrot"]),
        ("carries=missiles/harpoon", ["us-spruance"]),
        ("carries=missiles/harpoon,SET-65", []),
        ("in_service=1975", ["us-spruance"]),
        ("in_service=1974", []),
        ("ordering=-damage_points", ["us-spruance", "su-foxtrot", "ly-osa-ii"]),
        ("ordering=standard_tons", ["ly-osa-ii", "us-spruance", "su-foxtrot"]),
        ("ordering=-standard_tons", ["us-spruance", "ly-osa-ii", "su-foxtrot"]),
        ("ordering=category,-name", ["us-spruance", "ly-osa-ii", "su-foxtrot"]),
    ],
)
def test_filters_and_ordering(api, query, keys):
    assert api.keys(f"ships/?{query}") == keys


def test_a_filter_holds_though_two_threads_each_worked_out_the_facets(api):
    api.read("ships/")
    facets.cache_clear()
    filter_parameters.cache_clear()
    assert api.keys("ships/?crew__gte=70&ordering=-crew") == ["us-spruance", "su-foxtrot"]


def test_names_sort_without_regard_to_case_or_accents(api):
    add_ships({"name": "Ægir"}, {"name": "balder"}, {"name": "Örn"}, {"name": "Draug"}, {"name": "Pil"})
    assert api.keys("ships/?nation=no&ordering=name") == [
        "no-aegir",
        "no-balder",
        "no-draug",
        "no-orn",
        "no-pil",
    ]


@pytest.mark.parametrize(
    ("address", "status", "said"),
    [
        ("ships/?natoin=us", 400, "Did you mean nation"),
        ("ships/?nation=Libia", 400, "Libya"),
        ("ships/?size_class=medum", 400, "Did you mean medium?"),
        ("ships/?ordering=damage_pionts", 400, "Did you mean damage_points"),
        ("ships/?fields=nmae", 400, "Did you mean name"),
        ("ships/?carries=missiles/harpon", 400, "Did you mean Harpoon?"),
        ("ships/?crew__gte=many", 400, "must be a number"),
        ("ships/?crew=nan", 400, "must be a number"),
        ("ships/?limit=1001", 400, "from 1 to 1,000"),
        ("ships/?limit=0", 400, "from 1 to 1,000"),
        ("ships/?type=DD&type=FF", 400, "given twice"),
        ("ships/?name=%00", 400, "NUL"),
        ("ships/?cursor=abc", 400, "cursor"),
        ("ships/?include=system", 400, "Did you mean systems?"),
        ("ships/?release=1988", 404, "no release"),
        ("ships/us-spruance/?limit=1", 400, "no parameter"),
        ("ships/us-spruanse/", 404, "Did you mean us-spruance?"),
        ("ships/%00/", 404, "no ship"),
        ("shps/", 404, "Did you mean ships?"),
        ("calc/damage-pints/", 404, "Did you mean damage-points?"),
        ("calc/damage-points/?tons=1", 400, "displacement_tons"),
        ("search/", 400, "q is required"),
        ("ships/us-spruance/form1.pdf?paper=a3", 400, "a4, letter"),
    ],
)
def test_nothing_is_silently_ignored(api, problem, address, status, said):
    assert said in problem(api.get(address), status)["detail"]


def test_fields_and_include(api):
    found = api.read("ships/ly-osa-ii/?fields=name,derived.damage_points,size_class&include=systems")
    included = found.pop("included")
    assert found == {
        "key": "ly-osa-ii",
        "name": "Osa II",
        "derived": {"damage_points": 10, "size_class": "small"},
    }
    assert included["missiles/ss-n-2b"] == api.read("missiles/ss-n-2b/")
    assert "missiles/harpoon" not in included
    assert api.read("ships/?nation=ly&include=systems")["included"] == included


def test_a_system_leads_to_its_users(api):
    first = api.read("torpedoes/mk46/users/?limit=2")
    second = api.read(first["next"])
    assert [page["results"][0]["name"] for page in (first, second)] == ["SH-2F Seasprite", "Spruance"]
    assert (first["count"], second["next"]) == (3, None)
    assert api.read(second["previous"])["results"] == first["results"]


@pytest.mark.parametrize("ordering", ["key", "-crew", "crew,-name"])
def test_paging_holds_still_while_others_write(api, ordering):
    add_ships(*({"name": f"Boat {number:02}", "crew": number % 4 or None} for number in range(20)))
    expected = api.keys(f"ships/?nation=no&ordering={ordering}")
    address, seen = f"ships/?nation=no&limit=3&ordering={ordering}", []
    while address:
        page = api.read(address)
        seen += [record["key"] for record in page["results"]]
        apply(delete=[f"ships/{seen[-1]}"])
        address = page["next"]
    assert seen == expected


def test_previous_leads_back(api):
    first = api.read("ships/?limit=2&ordering=-speed_kts")
    assert api.read(api.read(first["next"])["previous"]) == first


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("SPRUANCE", "us-spruance"),
        ("sprunace", "us-spruance"),
        ("koln", "no-koln"),
        ("KÖL", "no-koln"),
        ("seasprit", "us-sh-2f-seasprite"),
        ("styx", "ss-n-2b"),
        ("falanx", None),
        ("phalnx", "mk15-phalanx"),
    ],
)
def test_search_forgives_case_accents_and_one_typo(api, text, key):
    add_ships({"name": "Köln"})
    assert api.keys(f"search/?q={quote(text)}")[:1] == ([key] if key else [])


@pytest.mark.parametrize(
    ("address", "queries"),
    [
        ("ships/us-spruance/", 1),
        ("ships/", 2),
        ("ships/?damage_points__gte=10&ordering=name", 2),
        ("search/?q=boat", 8),
        ("changes/", 7),
    ],
)
def test_query_counts_are_fixed(api, django_assert_num_queries, address, queries):
    for start in (0, 50):
        add_ships(
            *({"name": f"Boat {number}", "standard_tons": 500} for number in range(start, start * 2 + 1))
        )
        api.read(address)
        with django_assert_num_queries(queries):
            tag = api.get(address)["ETag"]
        with django_assert_num_queries(1):
            assert api.get(address, HTTP_IF_NONE_MATCH=tag).status_code == 304


def test_a_details_etag_changes_only_with_its_document(api):
    tags = [api.get(f"ships/{key}/")["ETag"] for key in ("us-spruance", "ly-osa-ii")]
    apply([Draft("missiles", {"key": "rim-7m", "max_range_nm": 9})])
    assert api.get("ships/us-spruance/", HTTP_IF_NONE_MATCH=tags[0]).status_code == 200
    assert api.get("ships/ly-osa-ii/", HTTP_IF_NONE_MATCH=tags[1]).status_code == 304
    assert documents.stamp().epoch in tags[0]


def test_compression_and_cors(api):
    response = api.get("ships/", HTTP_ACCEPT_ENCODING="gzip", HTTP_ORIGIN="https://engine.example")
    assert gzip.decompress(response.content) == api.get("ships/").content
    assert response["Access-Control-Allow-Origin"] == "*"
    assert "ETag" in response["Access-Control-Expose-Headers"]
    assert api.get("ships/", HTTP_IF_NONE_MATCH=response["ETag"]).status_code == 304


def test_a_release_answers_as_it_was_cut(api):
    before = api.read("ships/?include=systems")
    releasing.create_release("1988")
    apply([Draft("missiles", {"key": "rim-7m", "max_range_nm": 9})], delete=["ships/su-foxtrot"])
    add_ships({"name": "Oslo"})
    assert api.read("ships/?include=systems&release=1988") == before
    assert api.read("ships/su-foxtrot/?release=1988") == before["results"][1]
    assert api.read("dump.json?release=1988")["collections"]["ships"] == before["results"]
    assert api.keys("ships/?release=1988&category=submarine") == ["su-foxtrot"]
    assert api.get("ships/no-oslo/?release=1988").status_code == 404
    assert api.get("ships/su-foxtrot/form1.pdf?release=1988").status_code == 200
    assert [release["name"] for release in api.read("releases/")["results"]] == ["1988"]


@pytest.mark.parametrize(
    "address",
    [
        "ships/us-spruance/form1.pdf?paper=letter",
        "ships/us-spruance/form1.pdf?system=mnr",
        "aircraft/us-sh-2f-seasprite/form2.pdf",
        "forces/gulf-of-sidra/form3.pdf",
        "forces/gulf-of-sidra/form4.pdf",
        "forces/gulf-of-sidra/pack.pdf?side=Libya",
    ],
)
def test_forms(api, address):
    response = api.get(address)
    assert (response["Content-Type"], response.content[:5]) == ("application/pdf", b"%PDF-")
    assert api.get(address, HTTP_IF_NONE_MATCH=response["ETag"]).status_code == 304


def test_a_files_name_is_encoded(api):
    add_ships({"name": 'Köln "A/B"; x'})
    disposition = api.get("ships/no-koln-a-b-x/form1.pdf")["Content-Disposition"]
    assert disposition == "inline; filename*=utf-8''K%C3%B6ln%20-A-B-%3B%20x%20form1.pdf"


def test_a_missing_slash_redirects(api):
    assert api.get("ships?limit=1")["Location"] == "/api/v1/ships/?limit=1"
