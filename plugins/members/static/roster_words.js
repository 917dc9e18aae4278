// The words of the staff's screens for lists, cards and joining accounts.

export const words = {
  "roster.title": ["Members", "Üyeler"],
  "roster.back": ["Back to the staff page", "Yönetim sayfasına dön"],
  "roster.export": ["Download the members as CSV", "Üyeleri CSV olarak indir"],
  "import.title": ["Import a list", "Liste aktar"],
  "import.how": [
    "An xlsx or CSV file with a column Name, or Ad and Soyad. It may also have Email and Date of birth. You see what was read before anything is stored.",
    "Ad Soyad, ya da Ad ve Soyad sütunları olan bir xlsx ya da CSV dosyası. E-posta ve Doğum Tarihi de olabilir. Kaydedilmeden önce okunanları görürsün.",
  ],
  "import.file": ["List of members", "Üye listesi"],
  "import.reading": ["Reading the list…", "Liste okunuyor…"],
  "import.read": [
    "Rows: {count}. New members: {added}. Check the letters and the dates. Read from: {source}",
    "{count} satır, {added} yeni üye. Harfleri ve tarihleri kontrol et. Kaynak: {source}",
  ],
  "import.row": ["Row", "Satır"],
  "import.name": ["Name", "Ad Soyad"],
  "import.email": ["Email", "E-posta"],
  "import.born": ["Date of birth", "Doğum tarihi"],
  "import.known": ["already a member", "zaten üye"],
  "import.more": ["Show more rows", "Daha çok satır göster"],
  "import.do": ["Import", "Aktar"],
  "import.done": ["Members added: {added}", "{added} üye eklendi"],
  "cards.title": ["Sign-in cards", "Giriş kartları"],
  "cards.state": [
    "Imported members: {count}. Not signed in on any device: {waiting}. A card is as strong as a password, so hand each to its owner.",
    "Aktarılan üye: {count}. Hiçbir cihazda girişi olmayan: {waiting}. Kart, şifre kadar güçlüdür; her birini sahibine ver.",
  ],
  "cards.make": ["Make cards for those who have none ({count})", "Kartı olmayanlara kart hazırla ({count})"],
  "cards.remake": ["Make all their cards again ({count})", "Hepsinin kartını yeniden hazırla ({count})"],
  "cards.remake.ask": ["Their earlier cards will stop working.", "Önceki kartları artık çalışmayacak."],
  "cards.progress": ["Cards made: {done} of {count}", "Hazırlanan kart: {done} / {count}"],
  "cards.once": [
    "Print them now, since they cannot be shown again.",
    "Bir daha gösterilemeyecekleri için şimdi yazdır.",
  ],
  "cards.skipped": ["No card could be made for {name}: {why}", "{name} için kart hazırlanamadı: {why}"],
  "cards.print": ["Print", "Yazdır"],
  "cards.close": ["Close", "Kapat"],
  "member.title": ["Signing in", "Giriş"],
  "member.link": ["Make a sign-in link", "Giriş bağlantısı oluştur"],
  "member.link.how": [
    "It signs them in once, within 14 days, and ends their earlier link. Give it to nobody else.",
    "14 gün içinde bir kez giriş yaptırır ve önceki bağlantıyı geçersiz kılar. Başka kimseye verme.",
  ],
  "member.card": ["Show as a card", "Kart olarak göster"],
  "joining.title": ["Join a guest to this member", "Bir misafiri bu üyeyle birleştir"],
  "joining.guest": ["The guest’s name or ID", "Misafirin adı ya da kimlik numarası"],
  "joining.search": ["Search", "Ara"],
  "joining.nobody": ["No guest has that name.", "Bu adda bir misafir yok."],
  "joining.ask": [
    "Whoever uses {guest} will be signed in as {member}, with the games and rooms of both. The account without games is deleted, with its friends and entries. This cannot be undone.",
    "{guest} hesabını kullanan kişi, ikisinin oyunları ve odalarıyla {member} olacak. Oyunu olmayan hesap, arkadaşları ve kayıtlarıyla silinir. Bu işlem geri alınamaz.",
  ],
  "joining.do": ["Join them", "Birleştir"],
  "joining.done": ["They are now one account.", "Artık tek bir hesap."],
  "refusal.join_not_guest": ["That account is not a guest’s.", "O hesap bir misafir hesabı değil."],
  "refusal.join_not_member": ["This account is a guest too.", "Bu hesap da bir misafir hesabı."],
  "refusal.join_both_played": ["Both accounts have games.", "İki hesabın da oyunları var."],
  "refusal.join_at_table": [
    "One of them is at a table. Try again when the game is over.",
    "Biri şu an masada. Oyun bitince yeniden dene.",
  ],
  "refusal.join_staff": [
    "One of them is on the staff, or is suspended or muted. End that first.",
    "Biri yönetimde, askıda ya da susturulmuş. Önce bunu kaldır.",
  ],
  "refusal.join_would_lose": [
    "The account that would go has its own way to sign in, such as a passkey. Its owner must remove that first.",
    "Silinecek hesabın geçiş anahtarı gibi kendi giriş yolu var. Önce sahibi bunu kaldırmalı.",
  ],
  "error.CANNOT_JOIN_ACCOUNTS": ["These two accounts cannot be joined.", "Bu iki hesap birleştirilemez."],
  "error.FAULTY_LIST": ["The list cannot be imported.", "Liste aktarılamıyor."],
  "error.UNKNOWN_UPLOAD": ["Choose the file again.", "Dosyayı yeniden seç."],
  "refusal.list_too_big": ["A list may have 8 MB at most.", "Bir liste en çok 8 MB olabilir."],
  "refusal.list_too_long": ["A list may have 10,000 rows at most.", "Bir listede en çok 10.000 satır olabilir."],
  "refusal.list_too_heavy": [
    "The file is too big once it is unpacked. Copy the list into a new one.",
    "Dosya açılınca çok büyüyor. Listeyi yeni bir dosyaya kopyala.",
  ],
  "refusal.list_unreadable": [
    "The file is damaged, has a password, or is neither CSV nor xlsx.",
    "Dosya bozuk, şifreli ya da CSV veya xlsx değil.",
  ],
  "refusal.list_no_header": [
    "No row has the heading of a name, such as Name, Ad Soyad, or Ad and Soyad.",
    "Hiçbir satırda Ad Soyad, ya da Ad ve Soyad gibi bir başlık yok.",
  ],
  "refusal.list_empty": ["There is nobody under the header.", "Başlığın altında kimse yok."],
  "refusal.list_quotes": [
    "Row {row}: a quotation mark is not closed, or is out of place.",
    "{row}. satır: bir tırnak kapanmamış ya da yanlış yerde.",
  ],
  "refusal.list_extra_cells": [
    "Row {row}: “{value}” is past the last column. Is there a separator in a cell?",
    "{row}. satır: “{value}” son sütunun dışında. Bir hücrede ayırıcı mı var?",
  ],
  "refusal.list_no_name": ["Row {row}: the name is missing.", "{row}. satır: ad eksik."],
  "refusal.list_long_name": [
    "Row {row}: “{value}” is longer than 32 characters.",
    "{row}. satır: “{value}” 32 karakterden uzun.",
  ],
  "refusal.list_garbled_name": [
    "Row {row}: “{value}” has lost letters. Save the list as xlsx or CSV UTF-8.",
    "{row}. satır: “{value}” adının harfleri bozulmuş. Listeyi xlsx ya da CSV UTF-8 olarak kaydet.",
  ],
  "refusal.list_bad_email": [
    "Row {row}: “{value}” is not an email address.",
    "{row}. satır: “{value}” bir e-posta adresi değil.",
  ],
  "refusal.list_bad_date": [
    "Row {row}: “{value}” is not a date of birth. Write it as 31.12.1960.",
    "{row}. satır: “{value}” bir doğum tarihi değil. 31.12.1960 gibi yaz.",
  ],
  "refusal.list_ambiguous_date": [
    "Row {row}: in “{value}” the day or the month could be first. Write the dates as 31.12.1960.",
    "{row}. satır: “{value}” tarihinde gün de ay da önde olabilir. Tarihleri 31.12.1960 gibi yaz.",
  ],
  "refusal.list_mixed_dates": [
    "Row {row}: “{value}” has its day and month the other way than row {other}.",
    "{row}. satır: “{value}” tarihinde gün ile ay, {other}. satırdakinin tersi sırada.",
  ],
  "refusal.list_short_year": [
    "Row {row}: “{value}” could be in either century. Write its year in full.",
    "{row}. satır: “{value}” tarihinin yüzyılı belli değil. Yılı dört haneli yaz.",
  ],
  "refusal.list_refused_date": [
    "Row {row}: the site does not accept this date of birth. {value}",
    "{row}. satır: site bu doğum tarihini kabul etmiyor. {value}",
  ],
  "refusal.list_same_email": [
    "Row {row}: {value} is also in row {other}.",
    "{row}. satır: {value}, {other}. satırda da var.",
  ],
  "refusal.list_same_person": [
    "Row {row}: “{value}” is the same person as in row {other}. If not, give each an email or a date of birth.",
    "{row}. satır: “{value}”, {other}. satırdakiyle aynı kişi. Değilse ikisine de e-posta ya da doğum tarihi yaz.",
  ],
  "refusal.list_namesakes": [
    "Row {row}: several members are called “{value}”. Give this one’s email.",
    "{row}. satır: “{value}” adında birkaç üye var. Bu kişinin e-postasını yaz.",
  ],
  "refusal.list_unverified_email": [
    "Row {row}: {value} belongs to an account that is not verified. Verify or delete that account, or leave the email out.",
    "{row}. satır: {value}, doğrulanmamış bir hesaba ait. O hesabı doğrula ya da sil, veya e-postayı listeden çıkar.",
  ],
  "refusal.list_overtaken": [
    "Accounts changed during the import, so it stopped at row {row}. Import the list again to add the rest.",
    "Aktarım sırasında hesaplar değişti; {row}. satırda durdu. Kalanları eklemek için listeyi yeniden aktar.",
  ],
};
