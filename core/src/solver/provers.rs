//! The prover that suits a puzzle, chosen at run time.

use super::Solver;
use super::parts::Request;
use crate::base::arena::Arena;
use crate::base::budget::Budget;
use crate::base::cpu::Cpu;
use crate::base::error::Error;
use crate::base::lodged::{Change, Lodged};
use crate::graph::{self, Charter, Graph};
use crate::puzzle::Puzzle;
use crate::puzzle::grid::{Cell, Metric};
use crate::puzzle::solution::Solution;
use crate::search::prover::{Prover, Step};
use crate::search::{Room, Search, Setup};

/// Which provers a solver may choose from.
#[derive(Clone, Copy)]
pub(crate) struct Provers {
    graphs: Option<&'static Graphs>,
    /// The bytes that the solver has, if it is asked about the whole puzzle and not about one board; or else 0.
    pub(crate) chart_room: usize,
}

#[allow(non_upper_case_globals, reason = "they are used as an enum's variants are")]
impl Provers {
    /// Only the search that can be split into work items.
    pub(crate) const Tree: Self = Self { graphs: None, chart_room: 0 };
    pub(crate) const Any: Self = Self { graphs: Some(&GRAPHS), chart_room: 0 };
}

/// Every way into [`graph`], so that a program which never names [`Provers::Any`] links none of it.
pub(crate) struct Graphs {
    choose: for<'a> fn(&Request<'a>) -> Option<graph::Setup<'a>>,
    layout: for<'a> fn(&mut Arena<'a>, &graph::Setup<'a>, usize) -> Option<Lodged<'a, Graph<'a>>>,
    shared: for<'g> fn(&'g Graph) -> &'g dyn Charter,
    unique: for<'g> fn(&'g mut Graph) -> &'g mut dyn Charter,
}

static GRAPHS: Graphs = Graphs {
    choose,
    layout: |arena, setup, pool| Lodged::layout(arena, |arena| Some(Graph::layout(arena, setup, pool))),
    shared: |graph| graph,
    unique: |graph| graph,
};

fn choose<'a>(request: &Request<'a>) -> Option<graph::Setup<'a>> {
    let setup =
        graph::Setup::new(request.puzzle, request.options.metric, request.depth(), request.options.shortest_only);
    let is_better = setup.charts_in(request.provers.chart_room) || (request.table.is_none() && setup.repeats_boards());
    (is_better && setup.is_feasible()).then_some(setup)
}

/// Whether a table would serve the context's prover for this puzzle.
pub(crate) fn gains_from_tables(puzzle: &Puzzle, metric: Metric) -> bool {
    !graph::Setup::new(*puzzle, metric, 0, true).repeats_boards()
}

#[allow(clippy::large_enum_variant, reason = "there is no heap to box it in")]
pub(crate) enum AnyProver<'a> {
    Tree(Search<'a>),
    Graph(Lodged<'a, Graph<'a>>, &'static Graphs),
}

impl<'a> Request<'a> {
    /// What the prover is laid out for, if it is one that stores boards. In little memory, the tree search is the
    /// better wherever it works.
    pub(super) fn graph(&self, room: Room) -> Option<graph::Setup<'a>> {
        (self.provers.graphs?.choose)(self).filter(|_| room == Room::Full || self.puzzle.is_partial())
    }
}

impl<'a> AnyProver<'a> {
    /// Lays the prover out, and makes it ready unless the arena is short. There is none for a puzzle that none suits.
    /// One that stores boards gets about `pool` bytes for them.
    #[inline(always)]
    pub(super) fn layout(
        arena: &mut Arena<'a>,
        request: &Request<'a>,
        (room, pool): (Room, usize),
        cpu: fn() -> Cpu,
    ) -> Option<Self> {
        let Request { puzzle, table, options, provers, .. } = *request;
        if let Some((graphs, setup)) = provers.graphs.zip(request.graph(room)) {
            return Some(Self::Graph((graphs.layout)(arena, &setup, pool)?, graphs));
        }
        if puzzle.is_partial() {
            return None;
        }
        let setup = Setup { puzzle, table, metric: options.metric, depth: request.depth(), room };
        Search::layout(arena, setup, cpu).map(Self::Tree)
    }

    /// The search that can be split into work items, if this is one.
    pub(super) fn tree(&mut self) -> Option<&mut Search<'a>> {
        if let Self::Tree(search) = self { Some(search) } else { None }
    }

    fn chosen(&self) -> &dyn Prover {
        match self {
            Self::Tree(search) => search,
            Self::Graph(graph, graphs) => (graphs.shared)(graph),
        }
    }

    fn with_chosen<R>(&mut self, call: impl FnOnce(&mut dyn Prover) -> R) -> R {
        match self {
            Self::Tree(search) => call(search),
            Self::Graph(graph, graphs) => call(&mut *graph.change(graphs.unique)),
        }
    }
}

impl Solver<'_> {
    /// The prover, if it stores boards. After any use of it, the solver must start a board anew.
    pub(crate) fn charter(&mut self) -> Option<Change<'_, dyn Charter + '_>> {
        if let Some(AnyProver::Graph(graph, graphs)) = &mut self.solving.prover {
            Some(graph.change(graphs.unique))
        } else {
            None
        }
    }
}

impl Prover for AnyProver<'_> {
    fn start(&mut self, homes: &[Cell]) {
        self.with_chosen(|prover| prover.start(homes));
    }

    fn lower_bound(&self) -> u32 {
        self.chosen().lower_bound()
    }

    fn stride(&self) -> u32 {
        self.chosen().stride()
    }

    fn raise(&mut self, least: u32) {
        self.with_chosen(|prover| prover.raise(least));
    }

    fn run(&mut self, upper: u32, budget: &mut Budget) -> Result<Step, Error> {
        self.with_chosen(|prover| prover.run(upper, budget))
    }

    fn write(&self, solution: &mut Solution) {
        self.chosen().write(solution);
    }
}
