"""The tests run in a folder of the manual's samples, and the program is their judge."""
import pytest
import samples


@pytest.fixture(scope="session")
def sample_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    samples.fill(folder)
    return folder


@pytest.fixture(autouse=True)
def among_samples(sample_folder, monkeypatch):
    monkeypatch.chdir(sample_folder)
