// The editor finds links in notifications and icons in labels. Text from a transcript must trigger neither.
import { oneLine } from "../../core/text";

const ZERO_WIDTH_SPACE = "\u200b";

export const plain = (text: string): string => oneLine(text).replace(/([\]$])\(/g, `$1${ZERO_WIDTH_SPACE}(`);
