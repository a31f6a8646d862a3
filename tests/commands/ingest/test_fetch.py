"""`fetch` against a loopback server with the publishers' layouts. Every base address points at it."""

import gzip
import io
import pkgutil
import zipfile
from importlib import import_module

import pytest
from server.conftest import site  # noqa: F401

import genetrellis.workflows.fetch
from genetrellis import Project
from genetrellis.workflows.fetch.site import Site

BOOKKEEPING = (".lock", ".part-version")
HALLMARKS = "/msigdb/2026.2.Hs/h.all.v2026.2.Hs.symbols.gmt"
GMT = b"REPAIR\tna\tTP53\tMDM2\tBRCA1\tATM\n"
SERIES = "/geo/series/GSE12nnn/GSE12345/matrix/"
PLATFORM_QUERY = "/geo_query/acc.cgi?acc=GPL96&targ=self&form=text&view=full"
PROBES = "ID\tGene symbol\n1_at\tTP53\n2_at\tMDM2\n3_at\tATM\n"
PLATFORM = f"^PLATFORM = GPL96\n!platform_table_begin\n{PROBES}!platform_table_end\n"


@pytest.fixture(autouse=True)
def web(site, monkeypatch, tmp_path):  # noqa: F811
    package = genetrellis.workflows.fetch
    for module in pkgutil.iter_modules(package.__path__):
        for value in vars(import_module(f"{package.__name__}.{module.name}")).values():
            if isinstance(value, Site):
                monkeypatch.setenv(f"GENETRELLIS_{value.key.upper()}_URL", f"{site.url}/{value.key}/")
                assert value.url("").startswith(site.url)
    # Only the publishers' part of the cache moves, since Neo4j is installed there too.
    monkeypatch.setattr("genetrellis.workflows.fetch.site.cache_folder", lambda: tmp_path / "cache")
    monkeypatch.delenv("GENETRELLIS_PROJECT", raising=False)
    monkeypatch.chdir(tmp_path)
    return site


@pytest.fixture
def project_of(empty_server):
    return lambda organism: Project().init(uri=empty_server.bolt_uri, organism=organism, genes="none")


def packed(text):
    return gzip.compress(text.encode(), mtime=0)


def cached_files(folder):
    return [path.name for path in folder.glob("cache/**/*") if path.is_file() and path.suffix not in BOOKKEEPING]


def edges(project, name):
    found = project.query(f"MATCH (a)-[:INTERACTS_{name.upper()}]->(b) RETURN a.symbol AS a, b.symbol AS b")
    return sorted("-".join(sorted(pair)) for pair in found.itertuples(index=False))


def members(project):
    return project.query("MATCH (g:Gene)-[:MEMBER_OF]->() RETURN g.symbol AS gene ORDER BY gene")["gene"].tolist()


def measured(project):
    return project.query("MATCH (g:Gene)-[:MEASURED_IN]->() RETURN g.symbol AS gene ORDER BY gene")["gene"].tolist()


def serve_string(web, taxon, table, symbols):
    ids = [f"{taxon}.ENSP0000000000{number}" for number in range(3)]
    info = "#string_protein_id\tpreferred_name\tprotein_size\tannotation\n"
    info += "".join(f"{id_}\t{symbol}\t100\tA protein\n" for id_, symbol in zip(ids, symbols, strict=True))
    links = f"protein1 protein2 combined_score\n{ids[0]} {ids[1]} 900\n{ids[0]} {ids[2]} 400\n"
    if table.endswith("detailed"):
        links = "protein1 protein2 experimental database textmining combined_score\n"
        links += f"{ids[0]} {ids[1]} 0 0 900 900\n{ids[0]} {ids[2]} 400 0 0 400\n"
    for name, text in (("info", info), (table, links)):
        web.files[f"/string/protein.{name}.v12.5/{taxon}.protein.{name}.v12.5.txt.gz"] = packed(text)


def gene_info(*genes):
    header = "#tax_id\tGeneID\tSymbol\tLocusTag\tSynonyms\tdbXrefs\tdescription\ttype_of_gene\n"
    rows = (f"{taxon}\t{entrez}\t{symbol}\t-\t-\t-\ta gene\tprotein-coding\n" for taxon, entrez, symbol in genes)
    return packed(header + "".join(rows))


def series_matrix(rows=3, extra=""):
    table = "".join(f'"{row}_at"\t{row + 5}.25\t{row + 6}.5\n' for row in range(1, rows + 1))
    return packed(
        f'!Series_title\t"A study"\n!Series_platform_id\t"GPL97"\n!Series_platform_id\t"GPL96"\n{extra}\n'
        '!Sample_title\t"one"\t"two"\n!Sample_geo_accession\t"GSM1"\t"GSM2"\n!Sample_platform_id\t"GPL96"\t"GPL96"\n'
        f'!series_matrix_table_begin\n"ID_REF"\t"GSM1"\t"GSM2"\n{table}!series_matrix_table_end\n'
    )


def test_string_with_a_threshold(cli, web, human):
    serve_string(web, 9606, "physical.links", ["TP53", "MDM2", "ATM"])
    cli("fetch", "string", "physical", "--min-score", "0.7")
    assert cli.err.startswith("STRING's licence is CC BY 4.0")
    assert edges(human, "string_physical") == ["MDM2-TP53"]


def test_a_string_channel_takes_the_detailed_file(cli, web, human):
    serve_string(web, 9606, "physical.links.detailed", ["TP53", "MDM2", "ATM"])
    cli("fetch", "string", "physical", "--channel", "experimental", "--name", "tested")
    assert edges(human, "tested") == ["ATM-TP53"]


def test_string_files_yeast_under_its_species(web, project_of):
    serve_string(web, 4932, "links", ["CDC28", "CLN2", "SIC1"])
    project = project_of(559292)
    assert project.fetch("string").name == "string"
    assert edges(project, "string") == ["CDC28-CLN2", "CDC28-SIC1"]


@pytest.mark.parametrize(
    ("arguments", "path"),
    [
        ([], "Latest-Release/BIOGRID-ORGANISM-LATEST"),
        (["--release", "4.4.245"], "Release-Archive/BIOGRID-4.4.245/BIOGRID-ORGANISM-4.4.245"),
    ],
)
def test_biogrid_takes_the_organisms_file_from_the_archive(cli, web, human, arguments, path):
    pairs = ("Entrez Gene", "Official Symbol", "Organism ID")
    header = "\t".join(f"{field} Interactor {side}" for field in pairs for side in "AB")
    header = f"#BioGRID Interaction ID\t{header}\tExperimental System\tExperimental System Type\n"

    def serve(partner):
        with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
            archive.writestr("BIOGRID-ORGANISM-Human_Herpesvirus_1-4.4.245.tab3.txt", header)
            row = f"1\t7157\t{partner[0]}\tTP53\t{partner[1]}\t9606\t9606\tTwo-hybrid\tphysical\n"
            archive.writestr("BIOGRID-ORGANISM-Homo_sapiens-4.4.245.tab3.txt", header + row)
        web.files[f"/biogrid/{path}.tab3.zip"] = content.getvalue()

    serve((4193, "MDM2"))
    cli("fetch", "biogrid", *arguments)
    serve((472, "ATM"))
    cli("fetch", "biogrid", *arguments, "--refresh", "--name", "newer")
    assert (edges(human, "biogrid"), edges(human, "newer")) == (["MDM2-TP53"], ["ATM-TP53"])


def test_go_follows_the_organism_and_filters_evidence(cli, web, project_of):
    term = "[Term]\nid: GO:0008150\nname: biological_process\nnamespace: biological_process\n"
    web.files["/go/ontology/go-basic.obo"] = f"format-version: 1.2\n\n{term}\n[Typedef]\nid: part_of\n".encode()
    rows = (
        f"MGI\tMGI:{number}\t{gene}\tinvolved_in\tGO:0008150\tPMID:1\t{code}\t\tP\t\t\tprotein\ttaxon:10090\t20260101\tMGI\t\t\n"
        for number, gene, code in ((1, "Trp53", "IDA"), (2, "Mdm2", "IEA"))
    )
    web.files["/go/annotations/gaf/MOUSE-mod.gaf.gz"] = packed("!gaf-version: 2.2\n" + "".join(rows))
    project = project_of(10090)
    cli("fetch", "go", "--exclude-evidence", "IEA")
    assert project.query("MATCH (g)-[:ANNOTATED_WITH]->() RETURN g.symbol AS gene")["gene"].tolist() == ["Trp53"]


@pytest.mark.parametrize(
    ("organism", "arguments", "path", "name"),
    [
        (9606, ["C5:GO:BP", "--release", "2024.1"], "2024.1.Hs/c5.go.bp.v2024.1.Hs", "c5_go_bp"),
        (9606, ["c2", "--release", "7.4"], "7.4/c2.all.v7.4", "c2"),
        (10090, [], "2026.2.Mm/mh.all.v2026.2.Mm", "hallmark"),
        (10090, ["m2.cp"], "2026.2.Mm/m2.cp.v2026.2.Mm", "m2_cp"),
    ],
)
def test_msigdb_collections_and_releases(cli, web, empty_server, organism, arguments, path, name):
    Project().init(uri=empty_server.bolt_uri, organism=organism, genes="none")
    web.files[f"/msigdb/{path}.symbols.gmt"] = GMT
    assert cli("fetch", "msigdb", *arguments).startswith(f"{name} loaded")


def serve_kegg(web, code, genes):
    web.files[f"/kegg/list/pathway/{code}"] = f"{code}04115\tp53 signaling pathway - Homo sapiens (human)\n".encode()
    web.files[f"/kegg/link/pathway/{code}"] = "".join(f"{code}:{gene}\tpath:{code}04115\n" for gene in genes).encode()


def test_kegg_is_called_at_most_three_times_a_second(cli, web, human):
    serve_kegg(web, "hsa", [7157, 4193])
    web.faults = [503, 429]
    cli("fetch", "kegg")
    assert "academic use only" in cli.err.splitlines()[0]
    assert len(web.times) == 4
    assert web.times[3] - web.times[0] > 1
    assert members(human) == ["MDM2", "TP53"]


def test_kegg_needs_a_catalogue(cli, web, project_of):
    serve_kegg(web, "mmu", [22059])
    project_of(10090)
    assert "fetch genes --organism 10090" in cli.refuses("fetch", "kegg")


def test_hgnc_creates_the_project_once(cli, web, empty_server):
    web.files["/hgnc/tsv/tsv/hgnc_complete_set.txt"] = b"hgnc_id\tsymbol\tname\nHGNC:11998\tTP53\ttumor protein p53\n"
    assert "is ready" in cli("fetch", "hgnc", "--uri", empty_server.bolt_uri)
    assert Project().query("MATCH (g:Gene) RETURN g.symbol AS gene")["gene"].tolist() == ["TP53"]
    advice = cli("fetch", "hgnc")
    assert "genetrellis init" in advice
    assert advice.rstrip().endswith("hgnc_complete_set.txt")


@pytest.mark.parametrize(("taxon", "path"), [(10090, "GENE_INFO/Mammalia/Mus_musculus."), (9913, "")])
def test_genes_of_any_organism(cli, web, empty_server, taxon, path):
    web.files[f"/ncbi_gene/{path}gene_info.gz"] = gene_info((taxon, 1, "Own"), (f"{taxon}1", 2, "Other"))
    cli("fetch", "genes", "--organism", taxon, "--uri", empty_server.bolt_uri)
    found = Project().query("MATCH (p:Project), (g:Gene) RETURN p.organism AS organism, g.symbol AS gene")
    assert found.values.tolist() == [[taxon, "Own"]]


def test_an_organism_without_genes_creates_nothing(cli, web, tmp_path):
    web.files["/ncbi_gene/gene_info.gz"] = gene_info((9913, 1, "TP53"))
    assert "no gene of organism 77" in cli.refuses("fetch", "genes", "--organism", 77)
    assert not (tmp_path / ".genetrellis").exists()


def test_organisms_that_a_publisher_lacks(cli, web, project_of):
    project_of(9913)
    assert "human and mouse only" in cli.refuses("fetch", "msigdb")
    assert "fetch genes" in cli.refuses("fetch", "hgnc")
    for publisher in ("go", "kegg", "biogrid"):
        assert "organism is 9913" in cli.refuses("fetch", publisher)
    assert not web.requests
    assert "lists the organism as 9913" in cli.refuses("fetch", "string")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["msigdb", "m2.cp"], "is a mouse collection"),
        (["msigdb", "../h"], "cannot be"),
        (["string", "--release", "latest"], "--release"),
        (["string", "--name", "My network"], "--name"),
        (["geo", "GSM1"], "cannot be"),
    ],
)
def test_bad_options_download_nothing(cli, web, arguments, message):
    assert message in cli.refuses("fetch", *arguments)
    assert not web.requests


def test_geo_series_with_its_annotation(cli, web, human):
    web.files[f"{SERIES}GSE12345_series_matrix.txt.gz"] = series_matrix()
    web.files["/geo/platforms/GPLnnn/GPL96/annot/GPL96.annot.gz"] = packed(PLATFORM)
    assert cli("fetch", "geo", "gse12345").startswith("gse12345 loaded")
    assert measured(human) == ["ATM", "MDM2", "TP53"]
    assert "is on GPL96" in cli.refuses("fetch", "geo", "GSE12345", "--platform", "GPL570")


def test_geo_series_on_two_platforms_without_annot(cli, web, human):
    names = [f"GSE12345-{platform}_series_matrix.txt.gz" for platform in ("GPL96", "GPL97")]
    web.files[SERIES] = "".join(f'<a href="{name}">{name}</a>\n' for name in names).encode()
    web.files[SERIES + names[0]] = series_matrix()
    web.files[PLATFORM_QUERY] = PLATFORM.encode()
    assert "GPL96, GPL97. Choose one with --platform" in cli.refuses("fetch", "geo", "GSE12345")
    assert cli("fetch", "geo", "GSE12345", "--platform", "GPL96").startswith("gse12345_gpl96 loaded")
    assert measured(human) == ["ATM", "MDM2", "TP53"]
    web.requests.clear()
    cli("fetch", "geo", "GSE12345", "--platform", "GPL96")
    assert not web.requests


def test_geo_series_without_a_table_or_a_record(cli, web):
    assert "Check the accession" in cli.refuses("fetch", "geo", "GSE12345")
    counts = "://ftp.ncbi.nlm.nih.gov/geo/series/GSE12nnn/GSE12345/suppl/GSE12345_counts.txt.gz"
    matrix = series_matrix(rows=0, extra=f'!Sample_taxid_ch1\t"9606"\n!Series_supplementary_file\t"ftp{counts}"\n')
    web.files[f"{SERIES}GSE12345_series_matrix.txt.gz"] = matrix
    assert f"Download its counts from:\n  https{counts}" in cli.refuses("fetch", "geo", "GSE12345")


def test_a_sequencing_series_takes_ncbis_counts_with_its_traits(cli, web, human):
    described = {"geo_accession": ["GSM1", "GSM2", "GSM3"], "taxid_ch1": ["9606"] * 3, "platform_id": ["GPL96"] * 3}
    described["characteristics_ch1"] = ["state: ill", "state: lost", "state: well"]
    head = "".join("\t".join([f"!Sample_{key}", *values]) + "\n" for key, values in described.items())
    table = "!series_matrix_table_begin\nID_REF\tGSM1\tGSM2\tGSM3\n!series_matrix_table_end\n"
    web.files[f"{SERIES}GSE12345_series_matrix.txt.gz"] = packed(head + table)
    name = "GSE12345_raw_counts_GRCh38.p13_NCBI.tsv.gz"
    # GSM9 is on the other platform of the series.
    counts = "GeneID\tGSM3\tGSM9\tGSM1\n7157\t10\t11\t12\n4193\t200\t210\t220\n472\t30\t31\t32\n"
    web.files[f"/geo_counts/?type=rnaseq_counts&acc=GSE12345&format=file&file={name}"] = packed(counts)
    assert cli("fetch", "geo", "GSE12345").startswith("gse12345 loaded")
    assert "no counts for these samples: GSM2" in cli.err
    assert measured(human) == ["ATM", "MDM2", "TP53"]
    assert human.samples("gse12345").set_index("sample")["state"].to_dict() == {"GSM1": "ill", "GSM3": "well"}


def test_a_real_geo_dataset(cli, web, human, real_data):
    for path in ("datasets/GDSnnn/GDS507/soft/GDS507.soft.gz", "platforms/GPLnnn/GPL97/annot/GPL97.annot.gz"):
        web.files[f"/geo/{path}"] = (real_data / "expression" / "native" / path.rpartition("/")[2]).read_bytes()
    assert cli("fetch", "geo", "GDS507").startswith("gds507 loaded")
    assert human.query("MATCH (s:Sample) RETURN count(s) AS samples")["samples"][0] == 17


def test_the_cache_serves_until_a_refresh_succeeds(cli, web, human):
    web.files[HALLMARKS] = GMT
    cli("fetch", "msigdb")
    web.files[HALLMARKS] = b"<!DOCTYPE html><p>Down for maintenance</p>\n"
    cli("fetch", "msigdb", "--refresh", code=1)
    web.requests.clear()
    assert "already loaded" in cli("fetch", "msigdb")
    assert not web.requests
    human.drop("hallmark")
    web.files[HALLMARKS] = b"REPAIR\tna\tTP53\tATM\n"
    cli("fetch", "msigdb", "--refresh")
    assert members(human) == ["ATM", "TP53"]


@pytest.mark.parametrize(
    ("publisher", "path", "content", "faults", "cause"),
    [
        ("msigdb", HALLMARKS, b"\n<html>Please sign in</html>\n", [], "web page"),
        ("msigdb", HALLMARKS, b"\n", [], "empty"),
        ("msigdb", HALLMARKS, GMT, ["cut unmarked"] * 9, "cut off"),
        ("go", "/go/annotations/gaf/HUMAN-uniprot.gaf.gz", packed(PLATFORM)[:-12], [], "cut off"),
        ("biogrid", "/biogrid/Latest-Release/BIOGRID-ORGANISM-LATEST.tab3.zip", b"PK\3\4...", [], "cut off"),
    ],
    ids=["page", "empty", "text", "gzip", "zip"],
)
def test_a_bad_file_is_never_cached(cli, web, tmp_path, publisher, path, content, faults, cause):
    web.files[path], web.faults = content, list(faults)
    cli("fetch", publisher, code=1)
    assert cause in cli.err
    assert cached_files(tmp_path) == []
    assert not (tmp_path / ".genetrellis").exists()
