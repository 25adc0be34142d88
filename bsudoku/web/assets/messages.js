// The scripts' part of the catalogue. This is English: the server writes other languages.

/**
 * @type {{
 *   language: string,
 *   messages: Record<string, string[] | undefined>,
 *   forms: number[],
 * }} `forms` has the plural form of each count below 200
 */
export default { language: "en", messages: {}, forms: [] };
