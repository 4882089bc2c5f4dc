mod accounts;
mod tours;
