// The scripts' part of the catalogue. This is English: for another language the server writes its own.

/**
 * @type {{
 *   language: string,
 *   messages: Record<string, string[] | undefined>,
 *   forms: number[],
 * }} `forms` has the plural form of each count below 200
 */
export default { language: "en", messages: {}, forms: [] };
