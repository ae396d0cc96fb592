// Finds the row of a score in the summary, as `src/model/policy/finder.rs` and `rule.rs` would.
{
  const { element, say, views } = predval;

  /** The decimal that a number was before it passed through a 32-bit float. See `src/model/number.rs`. */
  function unwidened(number) {
    const digits = (value) => value.toExponential().replaceAll(/e.*|\D/g, "").length;
    if (Number.isInteger(number) || digits(number) <= 9) return number;

    const single = Math.fround(number);
    const roundings = Array.from({ length: 9 }, (_, places) => Number(single.toExponential(places)));
    const shortest = roundings.find((rounded) => Math.fround(rounded) === single) ?? number;
    const isRounded = [14, 15].some((places) => Number(single.toExponential(places)) === number);
    return single === number || (isRounded && digits(shortest) <= 6) ? shortest : number;
  }

  /** With either decimal mark. `NaN` for anything else. */
  function scoreOf(text) {
    const plain = text.replaceAll(/[−–]/g, "-").replace(",", ".");
    const isNumber = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain) && Number.isFinite(Number(plain));
    return isNumber ? unwidened(Number(plain)) : Number.NaN;
  }

  /** Whether a score passes a limit such as ">= 0.644". */
  function passes(score, cutoff) {
    const [sign, digits] = cutoff.split(" ");
    const limit = Number(digits);
    if (score === limit) return sign.endsWith("=");
    return sign.startsWith(">") ? score > limit : score < limit;
  }

  /** From 175, R175H or p.Arg175His. */
  function residueOf(text) {
    return Number(/^(?:p\.)?\(?[a-z]{0,3}(\d+)[a-z]{0,3}\)?$/i.exec(text)?.[1] ?? 0);
  }

  function holdsResidue(range, residue) {
    const [first, last = first] = range.split("-").map(Number);
    return first <= residue && residue <= last;
  }

  /** Whether some text may be meant for a gene, as "BRCA-1", "BRCAl", "BRCA", "BRCA1/2" and "BRCA1_HUMAN" are. */
  function isSlipFor(gene, text) {
    const [wanted, typed] = [gene, text].map((it) => it.replaceAll(/[^\p{L}\p{N}]/gu, ""));
    const isAlike = (letter, at) => letter === wanted[at] || /^(0O|O0|1[IL]|[IL]1)$/.test(letter + wanted[at]);
    if (typed.length === wanted.length && typed.split("").every(isAlike)) return true;

    const [stem, ending] = text.split(/\s*\/\s*(?=\w$)/);
    if (ending) return gene === stem || gene === stem.slice(0, -1) + ending;
    return (/\D$/.test(typed) && `${typed}1` === wanted) || text.split(/[_.]|-\d+$/)[0] === gene;
  }

  /** The `rules` that may cover the genes typed, or the `question` that must be answered first. */
  function shortlist(rules, text) {
    if (rules.every((rule) => !rule.genes.length)) return { rules };

    const symbols = (text.toUpperCase().match(/[\p{L}\p{N}_.@-]+/gu) ?? []).filter((it) => /[\p{L}\p{N}]/u.test(it));
    if (!symbols.length) return { question: "screen_needs_gene" };

    // A slip must not get the rule for all other genes.
    const genes = rules.flatMap((rule) => rule.genes);
    const near = !genes.includes(text.toUpperCase()) && genes.find((gene) => isSlipFor(gene, text.toUpperCase()));
    if (near) return { question: "screen_near_gene", gene: near };

    const named = symbols.filter((symbol) => genes.includes(symbol));
    const rulesOf = (symbol) => rules.filter((rule) => !rule.genes.length || rule.genes.includes(symbol));
    const positions = (symbol) => String(rulesOf(symbol).map((rule) => rules.indexOf(rule)));
    if (new Set(named.map(positions)).size > 1) return { question: "screen_needs_one_gene" };
    return { rules: rulesOf(named[0]), isUnnamed: !named.length };
  }

  /** The first `rule` that covers a variant, or the `question` that must be answered first. */
  function ruleOf(all, typed) {
    const { rules, question, gene, isUnnamed } = shortlist(all, typed.gene);
    if (question) return { question, gene };

    const residue = residueOf(typed.residue);
    for (const rule of rules) {
      if (rule.residues.length && !residue) return { question: "screen_needs_residue" };
      const isCovered = !rule.residues.length || rule.residues.some((range) => holdsResidue(range, residue));
      if (isCovered) return { rule, isUnnamed };
    }
    return { isUnnamed };
  }

  /** What to say of a score under a rule, and the position of its `row` if it has one. */
  function rowOf(rule, text, isTabled) {
    const { programs, range, rows } = rule;
    const [program] = programs;
    if (!programs.length) return { sentence: say("screen_gives_none") };
    if (!rule.takes_one_score) {
      const listed = new Intl.ListFormat("en-GB").format(programs);
      const advice = say(isTabled ? "screen_read_table" : "screen_ask");
      return { sentence: `${say("screen_needs_more", { programs: listed })} ${advice}` };
    }
    if (!rows.length) return { sentence: say("screen_ask") };
    if (!text) return { sentence: say("screen_needs_score", { program }) };

    const score = scoreOf(text);
    if (Number.isNaN(score)) return { sentence: say("screen_bad_score", { text, program }) };
    if (range && (score < range[0] || score > range[1])) {
      return { sentence: say("screen_out_of_range", { program, low: range[0], high: range[1] }) };
    }

    const row = rows.findIndex(({ limits }) => limits.every((limit) => passes(score, limit)));
    return { sentence: say("screen_row_found", { program, score }), row };
  }

  function clearMarks() {
    for (const marked of document.querySelectorAll("[data-rule][aria-current], tr[aria-current]")) {
      marked.removeAttribute("aria-current");
    }
  }

  /** Marks the table and row that apply, and returns the answer in words. */
  function lookUp(rules, typed) {
    const { rule, question, gene, isUnnamed } = ruleOf(rules, typed);
    if (question) return [say(question, { gene })];

    const unnamed = isUnnamed ? `${say("screen_other_gene", { gene: typed.gene })} ` : "";
    if (!rule) return [unnamed + say("screen_uncovered")];

    const figure = document.querySelector(`figure[data-rule="${rules.indexOf(rule)}"]`);
    const { sentence, row } = rowOf(rule, typed.score, Boolean(figure));
    const answer = [unnamed, rule.covers && element("strong", {}, `${rule.covers}. `), sentence];
    if (rules.length > 1) figure?.setAttribute("aria-current", "true");
    if (row === undefined) return answer;

    const view = views.get(figure);
    view?.clearSearch();
    view?.all[row].setAttribute("aria-current", "true");
    const facts = rule.rows[row].facts.flatMap(([title, words]) => [element("dt", {}, title), element("dd", {}, words)]);
    return [...answer, element("dl", {}, ...facts)];
  }

  function addFinder(figure) {
    const rules = JSON.parse(figure.dataset.finder);
    const programs = new Set(rules.filter((rule) => rule.takes_one_score).map((rule) => rule.programs[0]));
    const titles = {
      gene: rules.some((rule) => rule.genes.length) && say("screen_gene"),
      residue: rules.some((rule) => rule.residues.length) && say("screen_residue"),
      score: programs.size === 1 ? say("screen_score_of", { program: [...programs][0] }) : say("screen_score"),
    };

    // Not of type "number", which in many languages refuses a decimal comma or a decimal point.
    const field = (name) => element("input", { name, type: "text", autocomplete: "off", spellcheck: false });
    const fields = Object.keys(titles).map(field);
    const labels = fields.filter(({ name }) => titles[name]).map((it) => element("label", {}, titles[it.name], it));
    const answer = element("div", { className: "answer", role: "status" });
    const legend = element("legend", {}, say("screen_finder"));
    const finder = element("fieldset", { className: "finder" }, legend, ...labels, answer);

    finder.addEventListener("input", () => {
      const typed = Object.fromEntries(fields.map(({ name, value }) => [name, value.trim()]));
      clearMarks();
      answer.replaceChildren(...(Object.values(typed).some(Boolean) ? lookUp(rules, typed) : []));
    });
    figure.before(finder);
  }

  document.querySelectorAll("figure[data-finder]").forEach(addFinder);
}
