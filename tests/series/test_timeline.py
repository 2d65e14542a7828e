import numpy as np
import pandas as pd
import pytest

import genewire
from genewire.analysis import plan_analysis
from genewire.data.companions import read_sample_sheet
from genewire.data.timeline import read_timeline, timeline_of
from genewire.methods.bayes.smoothing import smoothed
from genewire.methods.dynamic.equations import linear_transitions
from genewire.methods.ode.equations import rate_equations
from genewire.resample.series import draw_blocks, surrogate
from tests.support.data import frame, noise
from tests.support.series import autoregression, course, smooth_noise, with_edges


def sheet(**columns):
    return {"sample": [f"s{n}" for n in range(len(next(iter(columns.values()))))], **columns}


def prepared(data):
    return plan_analysis(data, "bayes", {}).data


@pytest.mark.parametrize(
    ("heading", "cells", "unit"),
    [
        ("time", ["0", "30", "90"], ""),
        ("time", ["t0", "T30", "t_90"], ""),
        ("time", ["0", "30 min", "1,5 h"], "min"),
        ("time", ["0h", "30hr", "90 Hours"], "h"),
        ("time", ["day 0", "Day30", "D90"], "d"),
        ("time", ["0:00", "0:30", "1:30:00"], "min"),
        ("Time (min)", ["0.0", "30.0", "9e1"], "min"),
        ("time", ["0", "0h30", "1 h 30 min"], "min"),
        ("Day", ["0", "30", "90"], "day"),
        ("Time after infection", ["0", "30", "90"], ""),
        ("time_point", ["0", "30", "90"], ""),
    ],
)
def test_times_are_read_as_people_write_them(heading, cells, unit):
    timeline = read_timeline(sheet(**{heading: [*cells[::-1], "NA", ""]}))
    assert timeline.times.tolist() == [0, 30, 90]
    assert timeline.point.tolist() == [2, 1, 0, -1, -1]
    assert timeline.unit.startswith(unit)


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"batch": ["a", "b"]}, "have no times"),
        ({"time": ["0", "late"]}, 'time of s1 is "late"'),
        ({"time": ["30", "2 h"]}, "not in units that can be compared"),
        ({"time": ["0", "1"], "series": ["a", ""]}, "a time but no series: s1"),
    ],
)
def test_times_that_cannot_be_read_are_refused_with_the_cause(columns, cause):
    with pytest.raises(genewire.DataError, match=cause):
        read_timeline(sheet(**columns))


def test_courses_are_told_apart_only_by_a_column_that_holds_whole_courses():
    times = ["0", "1", "2"] * 2
    by_condition = read_timeline(sheet(time=times, condition=list("aaaBbb")))
    assert by_condition.series.tolist() == [0, 0, 0, 1, 1, 1]
    one_mouse_each = read_timeline(sheet(time=times, individual=list("abcdef")))
    assert one_mouse_each.replicates.tolist() == [2, 2, 2]
    assert read_timeline(sheet(time=times, Patient=list("aaabbb"))).split_by == ["Patient"]
    within = read_timeline(sheet(time=times, series=["1"] * 6, genotype=list("aaabbb")))
    assert within.names == ["1 a", "1 b"]
    phases = read_timeline(sheet(time=list("0123"), condition=list("aabb")))
    assert len(phases.names) == 1


@pytest.mark.parametrize("lag", [1, 3])
def test_no_equation_holds_points_of_two_series(lag):
    data = prepared(course(noise(3, 24).reshape(3, 3, 8), times=[0, 1, 2, 4, 8, 9, 10, 20]))
    timeline = timeline_of(data)
    for equations in (linear_transitions(timeline, lag), rate_equations(data, timeline)):
        rows, columns = sum(abs(term) for term in equations.terms).nonzero()
        assert (timeline.series[columns] == timeline.series[equations.arrival[rows]]).all()
        assert (columns <= equations.arrival[rows]).all()
        for stimulus in equations.inputs:
            assert len(set(timeline.series[equations.arrival[stimulus > 0]])) == 1


@pytest.mark.parametrize("method", ["auto", "dynamic", "ode", "correlation", "mutual-information"])
def test_the_order_of_columns_and_the_number_of_threads_change_nothing(method):
    values = autoregression(with_edges(6, [(0, 1, 0.8), (1, 2, -0.8)]), 3, 25)
    values[np.random.default_rng(0).random(values.shape) < 0.05] = np.nan
    data = course(values)
    table, rows = data.to_frame(), pd.DataFrame(data.companions.samples)
    mixed = table.sample(frac=1, random_state=1).sample(frac=1, axis=1, random_state=2)
    settings = {"resamples": 12, "shuffles": 2}
    first = genewire.infer(data, method, jobs=1, **settings).edges
    second = genewire.infer(mixed, method, samples=rows[::-1], jobs=2, **settings).edges
    assert len(first)
    pd.testing.assert_frame_equal(first, second)


@pytest.mark.parametrize("method", ["dynamic", "ode"])
def test_data_that_is_no_time_course_is_refused_and_auto_says_why(method):
    with pytest.raises(genewire.DataError, match=r'no times.*column "time"'):
        genewire.infer(frame(noise(4, 30)), method)
    lone_points = course(noise(4, 30).reshape(4, 30, 1))
    with pytest.raises(genewire.DataError, match="only one time point"):
        genewire.infer(lone_points, method)
    with pytest.raises(genewire.DataError, match="only 4 steps"):
        genewire.infer(course(noise(4, 6).reshape(4, 2, 3)), method)
    record = plan_analysis(lone_points, "auto", {}).record
    assert record.method == "consensus"
    assert "only one time point" in str(record.findings)
    with pytest.raises(genewire.DataError, match="no times"):
        genewire.infer(frame(noise(4, 30)), lag=2)


def test_a_series_of_one_point_among_others_is_named():
    data = course(noise(4, 30).reshape(4, 1, 30), series=["long"] * 29 + ["lone"])
    findings = plan_analysis(data, "dynamic", {}).record.findings
    assert [f.names for f in findings if "only one time point" in f.text] == [["lone"]]


def test_resamples_take_whole_series_where_there_are_many_and_blocks_otherwise():
    rng = np.random.default_rng(0)
    many, few = (prepared(course(noise(3, 120).reshape(3, n, -1))) for n in (24, 2))
    timeline = timeline_of(many)
    by_point = timeline.at_points(draw_blocks(many, rng)[None] * 1.0).reshape(24, 5)
    assert (by_point == by_point[:, :1]).all()
    assert by_point.sum() == 120
    draws = timeline_of(few).at_points(np.array([draw_blocks(few, rng) for _ in range(50)], float))
    assert (draws.sum(axis=1) == 120).all()
    assert np.corrcoef(draws[:, 1:].ravel(), draws[:, :-1].ravel())[0, 1] > 0.6


def test_a_surrogate_keeps_each_genes_values_and_smoothness_but_not_their_likeness():
    values = smooth_noise("slow decay", 1, 2, 200) + 0.2 * smooth_noise("slow decay", 30, 2, 200, 1)
    data = prepared(course(values))
    fake = surrogate(data, np.random.default_rng(0))
    assert np.array_equal(np.sort(fake.values), np.sort(data.values))
    real, shuffled = (timeline_of(data).at_points(own.values) for own in (data, fake))
    smoothness = [np.diff(own).var() for own in (real, shuffled)]
    assert smoothness[1] == pytest.approx(smoothness[0], rel=0.3)
    assert np.corrcoef(real).mean() > 0.9 > 0.15 > abs(np.corrcoef(shuffled).mean())


def test_smoothing_removes_a_spike_and_never_mixes_series():
    values = np.array(
        [[[1, 2, 90, 4, 5], [50, 40, 30, 20, 10]], [[1, 2, 3, 4, 5], [5, 4, 3, 2, 0.5]]]
    )
    data = plan_analysis(course(values), "bayes", {"scale": "log"}).data
    assert timeline_of(data).at_points(smoothed(data, 3).values)[0].tolist() == [
        1,
        2,
        4,
        5,
        5,
        50,
        40,
        30,
        20,
        10,
    ]
    with pytest.raises(genewire.OptionError, match="odd number"):
        genewire.infer(course(values), smooth=2)


@pytest.mark.parametrize("header", ["sample,series,time", "Sample name,Series,Time point"])
def test_a_comma_separated_sheet_may_have_spaces_in_its_times(tmp_path, header):
    rows = [f"s{day},a,day {day}" for day in range(60)]
    (tmp_path / "sheet.csv").write_text("\n".join([header, *rows]))
    assert read_timeline(read_sample_sheet(tmp_path / "sheet.csv")).times.tolist() == [*range(60)]


@pytest.mark.parametrize("heading", ["perturbed", "Knockout"])
def test_a_knockout_is_no_replicate_of_its_control(heading):
    columns = {"series": ["a"] * 20, heading: ["WT"] * 10 + ["g00"] * 10}
    timeline = timeline_of(prepared(course(noise(3, 20).reshape(3, 2, 10), **columns)))
    assert (len(timeline.names), timeline.replicates.max()) == (2, 1)
