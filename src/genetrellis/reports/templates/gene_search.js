// The catalogue, and the genes and identifiers that only the sources have.
class GeneNames {
  constructor(catalogue, { symbols, identifiers }) {
    this.catalogue = catalogue;
    this.symbols = [...catalogue.symbol, ...symbols];
    this.identifiers = identifiers;
    this.rows = new Map(this.symbols.map((symbol, row) => [symbol, row]));
  }

  fact(symbol, column) {
    return this.catalogue[column][this.rows.get(symbol)] ?? "";
  }

  // The first kind of name that fits decides. Several genes may bear it.
  find(text) {
    if (this.rows.has(text)) return [text];
    const wanted = text.trim().toUpperCase();
    const bare = wanted.replace(/^(ENS[A-Z]*\d{11})\.\d+$/, "$1");
    const bearers = (column) => this.symbols.filter((_, row) => this.catalogue[column][row]?.toUpperCase().split("|").includes(bare));
    const ways = [
      () => this.symbols.filter((symbol) => symbol.toUpperCase() === wanted),
      ...["previous", "entrez", "ensembl", "aliases"].map((column) => () => bearers(column)),
      () => this.identifiers.filter(([identifier]) => identifier.toUpperCase() === wanted).flatMap(([, genes]) => genes),
    ];
    for (const way of wanted ? ways : []) {
      const found = new Set(way());
      if (found.size) return [...found];
    }
    return [];
  }

  resembling(text) {
    const wanted = text.trim().toUpperCase();
    const bySymbol = this.symbols.filter((symbol) => symbol.toUpperCase().startsWith(wanted));
    const byName = this.symbols.filter((symbol) => this.fact(symbol, "name").toUpperCase().includes(wanted));
    return [...new Set([...bySymbol.sort(), ...byName.sort()])];
  }
}

