// The words of a table or a game, in the player's language. The English phrase is the key.

/**
 * A translation: one text or, for a phrase with a number, a text for each plural category.
 * @typedef {string | Partial<Record<Intl.LDMLPluralRule, string>>} Translation
 */

export class Words {
  /** Slow to make, so it is made once, when a number needs it. @type {Intl.NumberFormat | undefined} */
  #figures;

  /** @param {string} locale @param {Record<string, Translation>} translations */
  constructor(locale, translations = {}) {
    this.locale = locale;
    this.translations = new Map(Object.entries(translations));
  }

  /**
   * The phrase translated, with its {placeholders} filled.
   * @param {string} phrase @param {Record<string, string | number>} [values]
   */
  tr(phrase, values = {}) {
    const found = this.translations.get(phrase);
    return this.#filled(typeof found === "string" ? found : phrase, values);
  }

  /**
   * Like `tr`, in the form that suits the number, which fills {n}.
   * @param {string} singular @param {string} plural @param {number} n
   */
  trn(singular, plural, n) {
    const forms = this.translations.get(singular);
    const category = new Intl.PluralRules(this.locale).select(n);
    const found = typeof forms === "object" ? (forms[category] ?? forms.other) : forms;
    return this.#filled(found ?? (n === 1 ? singular : plural), { n });
  }

  /** As in "F, L and N". @param {string[]} items */
  listed(items) {
    return new Intl.ListFormat(this.locale).format(items);
  }

  /** @param {string} text @param {Record<string, string | number>} values */
  #filled(text, values) {
    return text.replace(/\{(\w+)\}/g, (placeholder, name) => {
      const value = values[name] ?? placeholder;
      if (typeof value !== "number") return value;
      // As on the printed pages, digits are grouped only from five on.
      this.#figures ??= new Intl.NumberFormat(this.locale, { useGrouping: "min2" });
      return this.#figures.format(value);
    });
  }
}

export const ENGLISH = new Words("en-GB");
