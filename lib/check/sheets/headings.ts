// Headers in the commoner languages. Where none fits, a column is found by its place and content.

const words = (list: string): readonly string[] => list.split(/\s*[,\n]\s*/);

export const USERNAME_HEADINGS = words(`Username, Benutzername, Nom d'utilisateur, Nom d’utilisateur
  Nombre de usuario, Nome de usuário, Nome do usuário, Nome de utilizador, Nome utente
  Gebruikersnaam, Användarnamn, Brugernavn, Brukernavn`);

export const FIRST_NAME_HEADINGS = words(
  "First name, Given name, Vorname, Prénom, Nombre, Nome, Voornaam, Förnamn, Fornavn",
);

export const LAST_NAME_HEADINGS = words(`Last name, Surname, Family name, Nachname, Nom
  Nom de famille, Apellido, Apellidos, Apellido(s), Sobrenome, Apelido, Cognome, Achternaam
  Efternamn, Efternavn, Etternavn`);

export const FULL_NAME_HEADINGS = words(`Full name, Name, Student name, Vollständiger Name
  Nom complet, Nombre completo, Nome completo, Volledige naam`);

export const STATUS_HEADINGS = words(`Status, Statut, État, Estado, Estat, Stato, Stav, Tila, Durum
  Egoera, Állapot, Статус, Состояние, Κατάσταση, ステータス, 状態, 状态, 狀態, 상태, الحالة`);

export const GROUP_HEADINGS = words(`Group, Gruppe, Groupe, Grupo, Grup, Gruppo, Groep, Grupp, Grupa
  Skupina, Ryhmä, Csoport, Группа, Група, Ομάδα, グループ, 小组, 群組, 모둠`);

export const GRADE_HEADINGS = words(`Grade, Bewertung, Note, Calificación, Qualificació, Nota
  Avaliação, Valutazione, Cijfer, Beoordeling, Betyg, Karakter, Ocena, Оценка, 評点, 成绩`);

/** Part of the header of a column for comments. */
export const COMMENT_HEADING = /feedback|[ck]omm?ent|r[ée]troa|terugkoppeling|отзыв|コメント|评语/i;

/** "No", which is all that Moodle says of a grade that is locked. */
export const REFUSAL_WORD = /^(no|non|nein|nee|não|nej|nei|nie|ne|ei|ez|nem|нет|ні|いいえ|否)$/i;
