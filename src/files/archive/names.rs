//! Names in archives. Windows writes them in its DOS code page, and does not say which.

use crate::files::encoding;
use unicode_normalization::UnicodeNormalization;

/// The characters of the bytes from 0x80, with `?` for those that are no letters.
const CP850: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø?Ø?ƒáíóúñÑªº?????????????ÁÂÀ????????\
    ??????ãÃ????????ðÐÊËÈıÍÎÏ?????Ì?ÓßÔÒõÕµþÞÚÛÙýÝ??????????????????";
const CP852: &str = "ÇüéâäůćçłëŐőîŹÄĆÉĹĺôöĽľŚśÖÜŤťŁ?čáíóúĄąŽžĘę?źČş???????ÁÂĚŞ????Żż?\
    ??????Ăă????????đĐĎËďŇÍÎě????ŢŮ?ÓßÔŃńňŠšŔÚŕŰýÝţ????ˇ???????űŘř??";

/// A reading is believed when one language has all of its letters.
const WESTERN: [&str; 7] = ["äöüßé", "àâçéèêëîïôùûü", "áéíñóúü", "áâãàçéêíóôõú", "åäöæøé", "àèéìòù", "áðéíóúýþæö"];
const CENTRAL: [&str; 6] = ["áéíóöőúüű", "ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "čćđšž", "ăâîşţ"];

pub fn decode(bytes: &[u8]) -> String {
    let name = match str::from_utf8(bytes) {
        Ok(name) => name.to_owned(),
        Err(_) => latin(bytes, CP850, &WESTERN)
            .or_else(|| latin(bytes, CP852, &CENTRAL))
            .unwrap_or_else(|| encoding::decode(bytes).into_owned()),
    };
    name.replace('\\', "/").nfc().collect()
}

fn latin(bytes: &[u8], page: &str, alphabets: &[&str]) -> Option<String> {
    let letter = |byte: u8| page.chars().nth(usize::from(byte - 0x80)).unwrap_or('?');
    let accented: String = bytes.iter().filter(|byte| !byte.is_ascii()).map(|&byte| letter(byte)).collect();
    let is_one_language =
        alphabets.iter().any(|alphabet| accented.to_lowercase().chars().all(|c| alphabet.contains(c)));
    let name: Vec<char> = bytes.iter().map(|&byte| if byte.is_ascii() { byte.into() } else { letter(byte) }).collect();
    let has_stray_capital =
        name.windows(2).any(|two| two[0].is_lowercase() && two[1].is_uppercase() && !two[1].is_ascii());
    (is_one_language && !has_stray_capital).then(|| name.into_iter().collect())
}
