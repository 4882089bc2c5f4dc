//! Whose `string` gives strings their methods. Lua has one table for that, so it is changed as scripts take turns.

use std::cell::{Cell, RefCell};

use mlua::Table;

/// A file that runs by itself, with the modules that it requires. They share their standard libraries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FileScope(pub usize);

pub(super) struct StringMethods {
    metatable: Table,
    /// A copy of `string` that no script can reach.
    usual: Table,
    /// For each scope that has named `string`, its own.
    by_scope: RefCell<Vec<Option<Table>>>,
    running: Cell<Option<FileScope>>,
}

impl StringMethods {
    pub(super) fn new(metatable: Table) -> mlua::Result<Self> {
        Ok(Self {
            usual: metatable.raw_get("__index")?,
            metatable,
            by_scope: RefCell::default(),
            running: Cell::new(None),
        })
    }

    pub(super) fn running(&self) -> Option<FileScope> {
        self.running.get()
    }

    #[inline]
    pub(super) fn has_own(&self, scope: FileScope) -> bool {
        matches!(self.by_scope.borrow().get(scope.0), Some(Some(_)))
    }

    /// Makes them those of that scope.
    #[inline]
    pub(super) fn enter(&self, scope: FileScope) -> mlua::Result<()> {
        let last = self.running.get();
        if last != Some(scope) && (self.has_own(scope) || last.is_some_and(|last| self.has_own(last))) {
            self.install(scope)?;
        }
        self.running.set(Some(scope));
        Ok(())
    }

    pub(super) fn set_own(&self, scope: FileScope, methods: Table) -> mlua::Result<()> {
        let mut by_scope = self.by_scope.borrow_mut();
        if by_scope.len() <= scope.0 {
            by_scope.resize(scope.0 + 1, None);
        }
        by_scope[scope.0] = Some(methods);
        drop(by_scope);
        if self.running.get() == Some(scope) { self.install(scope) } else { Ok(()) }
    }

    fn install(&self, scope: FileScope) -> mlua::Result<()> {
        let methods = self.by_scope.borrow().get(scope.0).cloned().flatten();
        self.metatable.raw_set("__index", methods.as_ref().unwrap_or(&self.usual))
    }
}
